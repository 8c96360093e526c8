"""From typed words to commands, and the verbs that every rule set shares."""
