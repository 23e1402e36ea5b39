class CurationError(Exception):
    """A change that cannot be made. Its message is for the operator."""
