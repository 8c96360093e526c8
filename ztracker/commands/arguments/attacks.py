"""Whom an attack is on, and how it is made."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Annotated

from ztracker.commands.arguments.basic import BodyPartArgument
from ztracker.commands.arguments.people import C, People, serials
from ztracker.commands.arguments.weapons import library_weapons, read_weapon
from ztracker.commands.parser import Argument, Choices, Context, Parser, Sources, Stage
from ztracker.commands.words import Words
from ztracker.core.engine.scene import Scene
from ztracker.core.fight import targeting
from ztracker.core.model.combatant import Combatant
from ztracker.core.model.command import PLAIN, Plan, Who
from ztracker.core.model.dice import has_dice
from ztracker.core.model.errors import Refusal
from ztracker.core.model.figures import is_number

KEYWORDS = ("with", "cover", "mod")
FILLERS = ("for", "damage")  # attack z1 15 for 7 damage


class NoTarget(Exception):
    """An attack names nobody, and its actor has nobody in mind."""

    def __init__(self, actor: Combatant, foes: list[Combatant]) -> None:
        self.actor, self.foes = actor, foes


class WhichTarget(Refusal):
    """The same, as the GM hears of it. Each choice is a foe and the line that would name them."""

    def __init__(self, actor: Combatant, choices: list[tuple[Combatant, str]]) -> None:
        super().__init__(f"Say whom {actor.name} goes for.")
        self.choices = choices


def _likely_target(parser: Parser) -> Who:
    """The selected row, else whoever the actor has in mind. Several actors each have their own."""
    if parser.value("barrier"):
        return ()
    actors, selected = parser.people("actors"), parser.selected
    if selected and all(targeting.could_go_for(parser.scene, actor, selected) for actor in actors):
        return serials([selected])
    in_mind = []
    for actor in actors:
        if target := targeting.present_target(parser.scene, actor):
            in_mind.append(target)
        elif foes := targeting.likely_targets(parser.scene, actor):
            raise NoTarget(actor, foes)
        else:
            raise Refusal(f"There is nobody for {actor.name} to go for.")
    return serials(in_mind) if len(actors) == 1 else ()


class PlanArgument(Argument):
    """The rule set's options, a weapon, cover, a place and modifiers, anywhere on the line.

    `implied` are options that the verb stands for. If `signed`, +2 is a modifier; otherwise it
    takes `mod +2`, since -2 may be a total. The weapon is one of the argument `actors`' own.
    """

    stage = Stage.ANYWHERE
    after_rolls = True

    def __init__(self, *implied: str, signed: bool = False, armed: bool = False) -> None:
        self.implied, self.signed, self.armed = implied, signed, armed
        self.usage = "[with WEAPON] [OPTIONS]" if armed else "[OPTIONS]"

    def choices(self, scene: Scene, sources: Sources) -> Iterable[str]:
        return *scene.rules.options, *scene.rules.body_parts

    def clauses(self) -> Mapping[str, Choices]:
        return {"with": library_weapons} if self.armed else {}

    def first_words(self, parser: Parser) -> Iterable[str]:
        rules = parser.rules
        return [*rules.options, *rules.option_spellings, *rules.body_parts, *KEYWORDS]

    def read(self, parser: Parser) -> Plan | None:
        words, weapon = parser.words, None
        if self.armed and (index := words.find("with")) is not None:
            weapon = read_weapon(parser, next(iter(parser.people("actors")), None), index)
        spellings = {option: option for option in parser.rules.options}
        spellings |= parser.rules.option_spellings
        if words.peek() in FILLERS:
            raise Refusal(f"The roll comes before the damage, as in '{parser.example}'.")
        options = set(self.implied)
        while said := words.phrase_anywhere([*spellings, *FILLERS]):
            if said in spellings:
                options.add(spellings[said])
        modifier, cover = self._read_modifier(parser), _read_cover(parser)
        place = BodyPartArgument().read(parser) or ""
        plan = Plan(weapon, frozenset(options), modifier, cover, place)
        return None if plan == PLAIN else plan

    def _read_modifier(self, parser: Parser) -> int:
        words, modifier = parser.words, 0
        while (index := words.find("mod")) is not None:
            if (number := words.number(index)) is None:
                raise Refusal("A number must follow 'mod'.")
            modifier += number
        if self.signed:
            _check_not_after_dice(words)
            signed = [word for word in words.left if word.bare[:1] in "+-" and is_number(word.bare)]
            words.left = [word for word in words.left if word not in signed]
            modifier += sum(int(word.text) for word in signed)
        return modifier

    def bind(self, value: Plan | None, context: Context) -> Plan:
        return value or PLAIN


def _check_not_after_dice(words: Words) -> None:
    for dice, word in pairwise(words.left):
        if has_dice(dice.bare) and word.bare[:1] in "+-" and is_number(word.bare):
            raise Refusal(
                f"'{dice.text} {word.text}' could be read two ways. Type {dice.text}{word.text} "
                f"to add to those dice, or 'mod {word.text}' for the attack."
            )


def _read_cover(parser: Parser) -> str:
    index, covers = parser.words.find("cover"), parser.rules.covers
    if index is None:
        return ""
    if not covers:
        raise Refusal("Cover does not apply here. Give a modifier instead, such as -2.")
    said = parser.words.take("how much cover", index).lower()
    if said not in covers:
        raise Refusal(f"Cover is one of {', '.join(dict.fromkeys(covers.values()))}; not '{said}'.")
    return covers[said]


# For a verb that also has an argument `actors`. Empty, if each goes for whom it has in mind.
Foes = Annotated[list[C], People(default=_likely_target)]
AttackPlan = Annotated[Plan, PlanArgument(signed=True, armed=True)]
HoldPlan = Annotated[Plan, PlanArgument()]
