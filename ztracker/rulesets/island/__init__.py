"""JMars71's "Zombies: Southern Vancouver Island", for The Morrow Project. Rolls go low."""
