"""What passes between the site and its photo worker, as MessagePack."""

from msgspec import Struct


class Job(Struct):
    data: bytes
    # None: find the shells in a photograph. Else: turn a cut-out so many degrees clockwise.
    turn: int | None = None


class Cutout(Struct):
    master: bytes
    picture: bytes
    descriptor: bytes  # As for a ground shell: not mirrored.
    doubt: str = ""


class Answer(Struct):
    cutouts: list[Cutout] = []
    error: str = ""
