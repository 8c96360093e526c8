"""People and creatures from other programs: spreadsheets, and Improved Initiative."""
