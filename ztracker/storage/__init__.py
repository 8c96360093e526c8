"""Everything that touches the disk: saves, their history, and the library."""
