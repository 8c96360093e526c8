"""What happens in a fight under any rules: turns, sides, reach, holds and the clock."""
