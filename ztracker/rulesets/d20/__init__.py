"""The d20 Modern variant, "Zombie Rules". Rolls go high."""
