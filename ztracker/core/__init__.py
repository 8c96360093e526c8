"""The rules that every rule set shares. They are pure: no screen, files, wall clock or random."""
