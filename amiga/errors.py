"""The errors that users of the package catch."""


class UnusableFileError(ValueError):
    """A file is missing, damaged or not of a kind that can be used.

    The message is one line. Parsers give the cause alone; whoever opened the file puts its name in front.
    """
