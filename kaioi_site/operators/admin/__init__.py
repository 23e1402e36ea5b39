from kaioi_site.operators.admin import games, parties, record

__all__ = ["games", "parties", "record"]
