"""The one place that states the version. The package's metadata is read from here."""

__version__ = "3.0.0"
