"""Fights over several places: sight, noise, movement and barriers."""
