"""A tiny rule set that the tracker does not ship, to show that one can be added from outside."""
