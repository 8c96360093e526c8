"""The rules, pure: no screen, no files, no wall clock and no global random."""
