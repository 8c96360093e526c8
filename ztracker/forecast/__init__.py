"""Fights played out many times, on the same rules as the real one."""
