"""Invented creatures. The first is printed in every layout."""

RUN_IN = """\
Cellar Lurker (Human Tough Ordinary 2): CR 3; Medium-size undead; HD 2d12 plus 2d10+3; hp 27; \
Mas —; Init –1; Spd 25 ft., climb 10 ft.; Defense 17, touch 11, flat-footed 17 (–1 Dex, +2 class, \
+4 natural, +2 riot vest); BAB +2; Grap +6; Atk +6 melee (1d4+4, claw) or +1 ranged \
(2d6, Ajax 45); \
Full Atk +6 melee (1d4+4, 2 claws) and +1 melee (1d6+2/19–20 plus disease, bite), or +1 ranged \
(2d6, Ajax 45); FS 5 ft. by 5 ft.; Reach 5 ft.; SQ undead, damage reduction 5/slashing, scent; \
AL none; SV Fort +2, Ref –1, Will +4; AP 0; Rep +0; Str 19, Dex 8, Con —, Int 5, Wis 12, Cha 3.
Skills: Climb +7*, Hide –2*, Knowledge (sewers, drains) +1, Speak English, Spot +4 (+8 at night).
*Includes the –2 penalty for the vest.
Feats: Armor Proficiency (light, medium), Toughness.
Possessions: Riot vest, Ajax 45.
"""

NAME = "Cellar Lurker (Human Tough Ordinary 2)"
ROWS = [
    ("Size/Type", "Medium Undead"),
    ("Hit Dice", "2d12 plus 2d10+3 (27 hp)"),
    ("Massive Damage Threshold", "—"),
    ("Initiative", "-1"),
    ("Speed", "25ft"),
    ("Def", "17 (-1 Dex, +2 class, +4 natural, +2 riot vest), touch 11, flatfooted 17"),
    ("BAB/Grap", "+2/+6"),
    ("Attack", "claw +6 melee (1d4+4) or Ajax 45 +1 ranged (2d6)"),
    (
        "Full Attack",
        "2 claws +6 melee (1d4+4) and bite +1 melee (1d6+2/19-20 plus disease)"
        " or Ajax 45 +1 ranged (2d6)",
    ),
    ("S/R", "5 ft./5 ft."),
    ("Special Qualities", "DR 5/slashing, scent"),
    ("Saves", "Fort +2, Ref -1, Will +4"),
    ("Abilities", "Str 19, Dex 8, Con —, Int 5, Wis 12, Cha 3"),
    ("Skills", "Climb +7, Hide -2, Knowledge (sewers, drains) +1, Spot +4 (+8 at night)"),
    ("Feats", "Armor Proficiency (light, medium), Toughness"),
    ("Challenge Rating", "3"),
]


def table(row, head=NAME):
    return "\n".join([head, *(row.format(*cells) for cells in ROWS)])


def rat(more="", name="Drain Rat", hp="3"):
    """A minimal block, with something added."""
    return f"{name}: CR 1/4; Tiny animal; hp {hp}; Defense 14; {more}"


SECTIONED = """\
Silo Crawler CR 2
XP 600
NE Large undead
Init +1; Senses darkvision 60 ft.; Listen +5
DEFENSE
AC 15, touch 10, flat-footed 14 (+1 Dex, +5 natural, –1 size)
hp 29 (4d12+3)
Fort +1, Ref +2, Will +4
DR 5/slashing
OFFENSE
Speed 30 ft.
Melee 2 claws +6 (1d6+4 plus 1d6 acid), bite +1 (1d8+2/19–20)
Ranged AK-47 +2 (2d8)
STATISTICS
Str 19, Dex 12, Con 0, Int 3, Wis 11, Cha 7
Base Atk +2; Grp +10
Skills Climb +8, Spot +3
Spew (Ex): Once a day, 3d6 acid in a 15-foot line, Reflex DC 13 for half.
"""
