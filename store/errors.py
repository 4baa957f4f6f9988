class StoreError(Exception):
    """The database cannot be used; the message says why."""
