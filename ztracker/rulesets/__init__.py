"""The rule sets that ship with the tracker. Nothing imports one: see `ztracker.plugins`."""
