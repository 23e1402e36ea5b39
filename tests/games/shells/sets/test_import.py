import io
import zipfile

import pytest
from django.core.management import CommandError, call_command

from games.models import ShellPair, ShellSet
from games.shells.photos import limits
from games.shells.sets import intake
from tests.support.photos import cutout, photo_set, send, token


def folder_of(root, files):
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root


def test_good_files_are_kept_and_bad_ones_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    files = {
        "10a.jpg": token(0, 0),
        "10b.jpg": token(0, 1),
        "10 inside.jpg": token(5, 0, 1),
        "2.jpg": token(1, 0, 1),
        "3a.jpg": token(2, 0),
        "3b.jpg": b"\xff\xd8 broken",
        "11a.jpg": token(0, 0),
        "5a.jpg": bytes(101),
        "6a.jpg": b"",
        ".DS_Store": b"x",
        "__MACOSX/._2.jpg": b"x",
    }
    folder = folder_of(tmp_path / "Kuwana", files)
    for _run in range(2):
        errors = io.StringIO()
        with pytest.raises(CommandError, match="good ones were kept"):
            call_command("import_shells", folder, "--credit", "Mio", stderr=errors)
        for line in (
            "3b.jpg: The file is damaged",
            "11a.jpg: It is the same photo as 10a.jpg",
            "5a.jpg: It is larger than",
            "6a.jpg: The file is empty",
            "3a.jpg: Its other half, 3b.jpg, was refused",
        ):
            assert line in errors.getvalue()
        assert len(errors.getvalue().splitlines()) == 5
        first, second = ShellPair.objects.order_by("number")
    assert (first.drawn.read(), bool(first.inside)) == (cutout(1, 1).picture, False)
    assert (second.ground.read(), second.inside.read()) == (
        cutout(0, 0).picture,
        cutout(5, 0).picture,
    )
    shell_set = ShellSet.objects.get()
    assert (shell_set.name, shell_set.status, shell_set.credit) == ("Kuwana", "draft", "Mio")

    send(shell_set, {"3b.jpg": token(2, 1)})
    assert shell_set.pairs.count() == 3
    assert not intake.left_over(shell_set)
    assert not shell_set.refusals.filter(name="3b.jpg").exists()


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_japanese_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, encoding):
    # In Shift-JIS, the second byte of 表 is a backslash.
    names = ["表/1地貝.jpg", "表/1出貝.jpg"]
    stand_ins = [letter * len(names[0].encode(encoding)) for letter in "xy"]
    path = tmp_path / "set.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for side, name in enumerate(stand_ins):
            archive.writestr(name, token(0, side))
    data = path.read_bytes()
    for stand_in, name in zip(stand_ins, names, strict=True):
        data = data.replace(stand_in.encode(), name.encode(encoding))
    path.write_bytes(data)
    call_command("import_shells", path)
    photos = ShellPair.objects.get().photos
    assert dict(photos.values_list("role", "name")) == {"ground": names[0], "drawn": names[1]}


def test_a_zip_that_unpacks_too_large_is_refused_unread(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1.jpg", bytes(limits.MEGABYTE + 1))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(CommandError, match="more than 1 MB"):
        call_command("import_shells", tmp_path / "big.zip")
    assert not ShellSet.objects.exists()


@pytest.mark.parametrize(
    ("name", "error"), [("gone", "No such file"), ("a/.x", "neither a folder"), ("a", "no photos")]
)
def test_a_path_without_photos(tmp_path, name, error):
    folder_of(tmp_path, {"a/.x": b"text"})
    with pytest.raises(CommandError, match=error):
        call_command("import_shells", tmp_path / name)


def test_a_second_batch_may_use_the_same_names():
    shell_set = photo_set()
    for number in range(2):
        send(shell_set, {"1a.jpg": token(number, 0), "1b.jpg": token(number, 1)})
    assert sorted(shell_set.pairs.values_list("number", flat=True)) == [1, 2]
