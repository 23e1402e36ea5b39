"""Where a pair's painting falls in the year: twelve months of thirty days."""

MONTHS = 12
DAYS = 30


def date_of(number: int) -> tuple[int, int]:
    """The month and day, each from 1. Numbers past a year's worth begin it again.

    Months take turns, so that a short set has them all. Each round starts a month later, so that
    a month is not one family of look-alikes.
    """
    day, turn = divmod((number - 1) % (MONTHS * DAYS), MONTHS)
    return (turn + day) % MONTHS + 1, day + 1
