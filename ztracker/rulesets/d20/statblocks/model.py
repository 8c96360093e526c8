"""What a stat block says, once read."""

from attrs import Factory, frozen


@frozen
class Attack:
    """One weapon as printed. `bonuses` has an entry for each swing."""

    name: str
    bonuses: tuple[int, ...]
    damage: str = ""
    ranged: bool = False
    threat: int = 20
    multiplier: int = 2
    extra: str = ""


@frozen
class StatBlock:
    """One creature as printed, with nothing recomputed.

    `figures` leaves out what was not printed, and holds None for a printed dash.
    `attacks` are alternatives; so are `full_attacks`, each being the attacks made together.
    `unread` has a sentence for each piece that was not understood or was ambiguous.
    `not_applied` quotes the numbers that stand in notes and descriptions, and so have no effect.
    """

    name: str = ""
    size: str | None = None
    type: str = ""
    figures: dict[str, int | None] = Factory(dict)
    dr_except: str = ""
    attacks: tuple[Attack, ...] = ()
    full_attacks: tuple[tuple[Attack, ...], ...] = ()
    skills: dict[str, int] = Factory(dict)
    feats: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()
