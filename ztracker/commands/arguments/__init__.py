"""The kinds of argument that a verb can declare."""
