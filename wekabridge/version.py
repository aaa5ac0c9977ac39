"""The package's version. It has its own module so that no submodule imports the root package."""

__version__ = "0.1.0"
