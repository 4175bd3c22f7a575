"""Arrays in, numbers out. Nothing here knows of words, storage or HTTP."""
