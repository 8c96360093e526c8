"""Weapons: from the library, from someone's sheet, or made up on the spot."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from ztracker import plugins
from ztracker.commands.arguments.basic import MOST_POINTS, Number, bracketed
from ztracker.commands.arguments.figures import spellings_of
from ztracker.commands.parser import Argument, Choices, Context, Parser, Sources, Stage
from ztracker.commands.words import ARTICLES, JOINERS, fold
from ztracker.core.engine.scene import Scene
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import Gift
from ztracker.core.model.dice import Dice, has_dice, read_dice
from ztracker.core.model.errors import Refusal
from ztracker.core.model.library import Weapon

MOST_SWINGS = 20
# Past these, working out the exact odds would hold up the screen.
MOST_DAMAGE, MOST_AMONG_KEPT = 2000, 200
SWINGS = re.compile(rf"[+-][0-9]{{1,3}}(/[+-][0-9]{{1,3}}){{0,{MOST_SWINGS}}}")
ROUND_WORDS = ("round", "rounds", "spare")
SPARE = Number("SPARE ROUNDS", 0, MOST_POINTS, units=ROUND_WORDS, adds=True)
MAGAZINE = Number("N", 0, MOST_POINTS, keyword="magazine")


def library_weapons(scene: Scene, sources: Sources) -> list[str]:
    return [weapon.name for weapon in sources.library().weapons]


def read_weapon(parser: Parser, owner: Combatant | None, index: int = 0) -> Weapon:
    """One of the owner's own if it answers to the name, else any that is known."""
    words = parser.words
    own = parser.rules.combat.own_weapons(parser.scene, owner) if owner else ()
    known = {weapon.name: weapon for weapon in parser.sources.library().weapons}
    # To a creature printed with a "+3 longsword", a longsword is that one.
    known |= {each.name.split()[-1]: each for each in own if each.printed is not None}
    known |= {each.name: each for each in reversed(own)}
    words.skip(ARTICLES, index)
    theirs = [each.name for each in own if words.peek(index) in each.name.casefold().split()]
    try:
        return known[words.phrase(known, index) or words.choice(theirs or known, "weapon", index)]
    except Refusal as refusal:
        hint = "'gear' lists them, and 'give WHO bat 1d6' makes one up."
        raise Refusal(f"{refusal} {hint}") from None


def _with_spare_rounds(parser: Parser, weapon: Weapon, index: int = 0) -> Gift:
    spare = SPARE.read_at(parser, index)
    if spare and not weapon.magazine:
        raise Refusal(f"The {weapon.name} takes no ammunition, so {spare} is left over.")
    return Gift(weapon, spare) if spare else Gift(weapon)


def read_gifts(parser: Parser) -> tuple[Gift, ...]:
    """A list after `with`: weapons, each with any spare rounds, parted by commas."""
    index, gifts = parser.words.find("with"), []
    while index is not None:
        gifts.append(_with_spare_rounds(parser, read_weapon(parser, None, index), index))
        listed_on = parser.words.skip(JOINERS, index)
        if not listed_on or parser.words.peek(index) in spellings_of(parser.scene):
            break
    return tuple(gifts)


class GiftsArgument(Argument):
    usage, stage, keyword = "[with WEAPONS]", Stage.ANYWHERE, "with"

    def clauses(self) -> Mapping[str, Choices]:
        return {"with": library_weapons}

    def read(self, parser: Parser) -> tuple[Gift, ...] | None:
        return read_gifts(parser) or None

    def bind(self, value: tuple[Gift, ...] | None, context: Context) -> tuple[Gift, ...]:
        return value or ()


class GiftArgument(Argument):
    """One weapon for those whom the argument `owners` names. Dice after a name make one up."""

    usage = "WEAPON [SPARE] | NAME DICE [+BONUS/+BONUS] [magazine N] [TRAITS]"

    def __init__(self, owners: str) -> None:
        self.owners = owners

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return library_weapons(scene, sources)

    def read(self, parser: Parser) -> Gift:
        words = parser.words
        words.skip(ARTICLES)
        for index in range(1, len(words.left)):
            if has_dice(words.peek(index)) and words.peek(index + 1) not in ROUND_WORDS:
                return _with_spare_rounds(parser, _make_up(parser, index))
        return _with_spare_rounds(parser, read_weapon(parser, parser.people(self.owners)[0]))


def _make_up(parser: Parser, dice_at: int) -> Weapon:
    words = parser.words
    name = " ".join(words.take("") for _ in range(dice_at))
    # In other capitals, it still replaces the weapon of that name.
    carried = {fold(each.name): each.name for who in parser.scene.order for each in who.weapons}
    name = carried.get(fold(name), name)
    if not name.strip():
        raise Refusal("Give the weapon a name, as in 'give z1 acid spit 2d6'.")
    damage = read_dice(words.take(""))
    check_damage(damage)
    swings = tuple(map(int, words.take("").split("/"))) if SWINGS.fullmatch(words.peek()) else ()
    magazine = MAGAZINE.read(parser)
    if magazine and magazine.count:
        raise Refusal(f"A magazine holds a set number of rounds, not {magazine}.")
    # As in a library, a trait that only another rule set acts on does no harm.
    traits = {trait for rules in plugins.all_rule_sets() for trait in rules.weapon_traits}
    return Weapon(
        name,
        damage,
        frozenset(filter(words.flag, traits)),
        magazine.plus if magazine else 0,
        printed=swings[0] if swings else None,
        swings=swings,
    )


def check_damage(damage: Dice) -> None:
    groups = (damage, *damage.more)
    if sum(each.count * each.sides * abs(each.times) for each in groups) > MOST_DAMAGE:
        raise Refusal(f"A weapon's dice can show at most {MOST_DAMAGE:,}.")
    if any(each.keep and each.count * each.sides > MOST_AMONG_KEPT for each in groups):
        raise Refusal(f"A weapon's dice to choose among can show at most {MOST_AMONG_KEPT}.")


class CarriedArgument(Argument):
    """The name of a weapon on the sheet of any of those whom the argument `owners` names."""

    def __init__(self, owners: str, *, optional: bool = False) -> None:
        self.owners, self.optional = owners, optional
        self.usage = bracketed("WEAPON", optional=optional)

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return {weapon.name: None for who in scene.order for weapon in who.weapons}

    def first_words(self, parser: Parser) -> Iterable[str]:
        return [
            word for name in self.choices(parser.scene, parser.sources) for word in name.split()
        ]

    def read(self, parser: Parser) -> str | None:
        if self.optional and not parser.words.left:
            return None
        owners = parser.people(self.owners)
        names = {weapon.name: None for who in owners for weapon in who.weapons}
        whose = f"{owners[0].name}'s" if len(owners) == 1 else "theirs"
        if not parser.words.phrase_at(names):
            parser.words.skip(ARTICLES)
        return parser.words.choice(names, f"weapon of {whose}")


Gifts = Annotated[tuple[Gift, ...], GiftsArgument()]
