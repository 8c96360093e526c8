"""A terminal combat tracker for tabletop zombie games."""

__version__ = "0.1.0"
