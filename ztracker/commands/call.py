"""One use of a command: its words, and who and what they refer to."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NoReturn

from ztracker.commands import registry
from ztracker.commands.names import Names
from ztracker.commands.registry import FIGHTING, Verb, not_here
from ztracker.commands.words import Words
from ztracker.core import engine
from ztracker.core.campaign import Campaign, Order
from ztracker.core.combatant import Combatant
from ztracker.core.durations import read_duration
from ztracker.core.errors import Refusal, suggestion
from ztracker.core.library import Library, Weapon
from ztracker.core.questions import TYPED_ROLL
from ztracker.core.ruleset import RuleSet
from ztracker.core.rulesets import RULE_SETS
from ztracker.core.scene import Scene
from ztracker.core.table import Table

CLAUSES = ("by", "with", "from")
Shelf = Callable[[], Library]  # read only when a command needs it


class Reading(Words):
    """Words read against a scene. Nothing here changes it, so a half-typed line can be read."""

    def __init__(self, scene: Scene, order: Order, shelf: Shelf) -> None:
        super().__init__(order.line)
        self.scene, self.rules, self.order, self.shelf = scene, scene.rules, order, shelf
        self.names = Names(scene)
        self.forced = self.peek() == "force" and self.flag("force")
        self.verb: Verb = registry.find(self.take("what to do"), scene.rules)
        self.arguments = self.line[self.left[0].start : self.comment_at] if self.left else ""

    @property
    def selected(self) -> Combatant | None:
        return self.scene.everyone.get(self.order.selected or 0)

    def named(self, keywords: Collection[str] = ()) -> list[Any]:
        """Whoever is named first, unless the line starts with something else."""
        word = self.peek()
        other = word in keywords or word in CLAUSES or word[:1].isdigit() or is_roll(word)
        if self.names.whole_name_at(self) or (self.left and not other):
            return self.names.take(self)
        return []

    def targets(self, keywords: Collection[str] = ()) -> list[Any]:
        if found := self.named(keywords):
            return found
        if not self.selected:
            raise Refusal(f"Say who, as in '{self.verb.example}'.")
        return [self.selected]

    def target(self, keywords: Collection[str] = ()) -> Any:
        return self.only(self.targets(keywords))

    def only(self, group: Sequence[Combatant | None]) -> Any:
        if len(group) > 1:
            raise Refusal(f"'{self.verb.name}' takes one at a time.")
        return group[0]

    def clause(self, keyword: str) -> list[Any]:
        """Those named after a keyword such as 'by'. Of several, the fallen are passed over."""
        index = self.find(keyword)
        group = [] if index is None else self.names.take(self, index)
        return [who for who in group if who.state == "up"] or group

    def actors(self) -> list[Any]:
        """Those named with 'by', else whoever's turn it is, else a lone PC."""
        if found := self.clause("by"):
            return found
        current = self.scene.current
        found = [current] if current else [who for who in self.scene.party() if not who.benched]
        if len(found) != 1:
            raise Refusal("It is nobody's turn, so say who does it: 'by NAME'.")
        return found

    def weapon(self, who: Combatant | None, index: int = 0) -> Weapon:
        """One of their own if it answers to the name, else any that is known."""
        own = self.rules.combat.own_weapons(self.scene, who) if who else ()
        known = {weapon.name: weapon for weapon in self.shelf().weapons}
        # To a creature printed with a "+3 longsword", a longsword is that one.
        known |= {each.name.split()[-1]: each for each in own if each.printed is not None}
        known |= {each.name: each for each in reversed(own)}
        self.phrase(["a", "an", "the"], index)
        mine = [each.name for each in own if self.peek(index) in each.name.casefold().split()]
        try:
            return known[self.phrase(known, index) or self.choice(mine or known, "weapon", index)]
        except Refusal as refusal:
            hint = "'gear' lists them, and 'give WHO bat 1d6' makes one up."
            raise Refusal(f"{refusal} {hint}") from None

    def place(self) -> str:
        place = self.phrase_anywhere(self.rules.places)
        if limb := not place and self.phrase_anywhere(("arm", "leg")):
            raise Refusal(f"Say which: the left {limb} or the right {limb}.")
        return place or ""

    def place_words(self) -> set[str]:
        return {
            word
            for place in self.rules.places
            for word in (*place.split(), place.replace(" ", "-"))
        }

    def seconds(self, index: int = 0) -> int:
        return read_duration(self.duration(index), self.scene.round_seconds)

    def unknown(self, word: str, what: str, known: Collection[str]) -> NoReturn:
        """Refuse a word, saying so if it belongs to the other rule set."""
        said = word.casefold()
        theirs = any(said in _vocabulary(rules) for rules in RULE_SETS.values())
        if theirs and said not in _vocabulary(self.rules):
            raise not_here(word, self.rules)
        raise Refusal(f"'{word}' is not {what}.{suggestion(word, known)}")

    def nothing_more(self) -> None:
        if self.left:
            usage = f"{self.verb.name} {self.verb.form}".rstrip()
            options = self.rules.plan_words if self.verb.group == FIGHTING else ()
            self.unknown(self.left[0].text, f"part of '{usage}'", options)


def _vocabulary(rules: RuleSet) -> set[str]:
    return {*rules.stats, *rules.settings, *rules.plan_words, *rules.adjectives}


class Call(Reading):
    def __init__(self, table: Table, order: Order, shelf: Shelf) -> None:
        super().__init__(table, order, shelf)
        self.table = table
        table.forced = self.forced

    def ready(self, typists: Sequence[Combatant | None] | None = None) -> Table:
        """The reading is over: what remains are rolls, the typists' or else the players'."""
        self.table.typed += [word.text for word in self.left if is_roll(word.bare)]
        self.left = [word for word in self.left if not is_roll(word.bare)]
        self.nothing_more()
        self.table.typists = typists
        return self.table


def is_roll(word: str) -> bool:
    return word == "-" or TYPED_ROLL.fullmatch(word) is not None


def play(campaign: Campaign, order: Order, shelf: Shelf, *, asking: bool) -> engine.Outcome:
    def action(table: Table) -> Iterator[str]:
        call = Call(table, order, shelf)
        yield from call.verb.run(call) or ()
        call.ready()

    return engine.play(campaign, RULE_SETS[campaign.rules], order, action, asking=asking)
