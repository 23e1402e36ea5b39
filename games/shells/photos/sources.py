"""The files of a folder or a ZIP. Nothing is unpacked to disk, and nothing read until asked for."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from games.shells.photos import limits, names
from games.shells.photos.limits import PhotoError

UTF8_NAME, ENCRYPTED = 0x800, 0x1


class SourceError(Exception):
    """Its message is one line for the operator."""


@dataclass(frozen=True)
class Source:
    name: str
    size: int
    read: Callable[[], bytes]  # Raises PhotoError.


def _text(raw: bytes) -> str:
    """macOS writes UTF-8 without saying so, and Japanese Windows writes Shift-JIS."""
    for encoding in ("utf-8", "cp932"):
        with suppress(UnicodeDecodeError):
            return raw.decode(encoding)
    return raw.decode("cp437")


@contextmanager
def opened(path: Path) -> Iterator[list[Source]]:
    """In natural order, without litter."""
    if path.is_dir():
        yield _chosen(_in_folder(path))
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError):
        message = _("%(path)s is neither a folder nor a whole ZIP.")
        raise SourceError(message % {"path": path}) from None
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from error
    with archive:
        sources = _chosen(_in_zip(archive))
        if sum(source.size for source in sources) > limits.MAX_UNPACKED_BYTES:
            message = _("The ZIP unpacks to more than %(megabytes)d MB. Import it in parts.")
            raise SourceError(message % {"megabytes": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE})
        yield sources


def _chosen(found: Iterator[Source]) -> list[Source]:
    sources = []
    for source in found:
        if not names.is_litter(source.name):
            sources.append(source)
        if len(sources) > limits.MAX_FILES:
            message = _("There are more than %(count)d files. Import them in parts.")
            raise SourceError(message % {"count": limits.MAX_FILES})
    return sorted(sources, key=lambda source: names.natural(source.name))


def _in_folder(folder: Path) -> Iterator[Source]:
    for path in folder.rglob("*"):
        if path.is_file():
            name = _text(os.fsencode(path.relative_to(folder)))
            yield Source(names.tidy(name), path.stat().st_size, partial(_read_file, path))


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise PhotoError("unreadable") from error


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Source]:
    for entry in archive.infolist():
        name = entry.orig_filename
        if not entry.flag_bits & UTF8_NAME:
            name = _text(name.encode("cp437"))
        if not name.endswith(("/", "\\")):
            yield Source(names.tidy(name), entry.file_size, partial(_read_entry, archive, entry))


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Only these two methods are unpacked a bounded piece at a time.
    bounded = entry.compress_type in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
    if entry.flag_bits & ENCRYPTED or not bounded:
        raise PhotoError("locked")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        raise PhotoError("corrupt") from error
