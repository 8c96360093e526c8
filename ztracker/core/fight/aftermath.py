"""What is looked over once after every command, whichever rule or verb brought it about."""

from ztracker.core.engine.table import Table
from ztracker.core.fight import bonds, factions
from ztracker.core.fight.places import sight


def look_over(table: Table) -> None:
    sight.look(table)
    factions.mention_losses(table)
    for who in table.everyone.values():
        if who.bond:
            bonds.watch(table, who)
