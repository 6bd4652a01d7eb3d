; icon.library.
