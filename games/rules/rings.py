"""How ground shells are laid out."""

# 10 + 16 keeps every shell above 50 px on a small phone.
RING_SIZES = {12: (12,), 26: (10, 16)}


def ring_of_each_place(pairs: int) -> list[int]:
    """Places are numbered from the inner ring, 0, outwards."""
    return [ring for ring, size in enumerate(RING_SIZES[pairs]) for _ in range(size)]
