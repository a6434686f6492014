"""How the build and the command line refuse."""


class SiteError(Exception):
    """The site could not be built or written. The message is one line."""
