"""What the GM sees and what the players see, as plain data."""
