from feedback.admin import changelog, queue

__all__ = ["changelog", "queue"]
