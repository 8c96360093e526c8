"""How a command is played: the table, with its dice, questions, timers and log."""
