"""Random commands and answers under both rule sets, with what must hold after every one.

ZTRACKER_STEPS=100000 runs the long form.
"""

import os
import re
from collections import Counter
from copy import deepcopy
from itertools import count

import pytest
from attrs import evolve, frozen
from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.commands.phrases import COMMANDS, fill
from tests.game import Game
from ztracker.commands.words import quote
from ztracker.core.fight import reach
from ztracker.core.model.errors import Refusal
from ztracker.plugins import scene_of
from ztracker.rulesets.d20 import grapples
from ztracker.storage import codec
from ztracker.views import gm, players

RULE_SETS = ("d20", "island")
STEPS = int(os.environ.get("ZTRACKER_STEPS", "1000"))
OPENING = (
    "add pc Ana hp 30 str 12 con 12 dex 12 int 12 with pistol 20",
    "add pc Ben",
    "add survivor",
    "add 5",
)
PLACES = ("link street shop door", "link shop roof climb", "move ana, s1 to shop", "add 2 raiders")
ANSWERS = ("", "", "", "1", "7", "12", "18", "25", "n1", "n4", "n20", "-", "-3", "0", "y", "n")
BY_HAND = re.compile(r" (bites|hits|takes hold of|grabs|grapples|treats|pins) (?!the)")
SECRET_WORDS = re.compile(r"hush|\bH[0-9]|immun|rise in|is infected|virus|rabies", re.IGNORECASE)


@frozen
class Ledger:
    """Turns as an onlooker would count them, apart from the engine's own bookkeeping."""

    had: frozenset = frozenset()  # seen with the turn this round
    owed: frozenset = frozenset()  # able all round, and not yet seen with it
    verb: str = ""  # of the command in hand


def able(campaign):
    """A risen corpse counts as someone new, since it missed its turn by being dead."""
    return frozenset(
        (who.id, who.undead)
        for who in campaign.combatants
        if who.state == "up" and who.initiative is not None and not who.hidden
    )


def follow_turns(ledger, before, after):
    old, new = before.fight, after.fight
    if not new:
        return Ledger(verb=ledger.verb)
    throughout = able(before) & able(after)
    had, owed = ledger.had, ledger.owed & throughout
    # The horde's turns go by unseen, within the one command.
    played = {who.id for who in after.combatants if ledger.verb == "horde" and who.side == "zombie"}
    if ledger.verb == "go":  # and so do those of anyone else whom the tracker runs, or has run
        played = {
            who.id for who in before.combatants if not who.is_pc or who.played_by or who.infected
        }
    played |= {who.id for who in before.combatants if who.spent}  # they acted ahead of their place
    if not old or old.round != new.round:
        assert not {id for id, _ in owed} - played, "a turn was skipped"
        had, owed = frozenset(), throughout if old else frozenset()
    elif old.turn != new.turn:
        if ledger.verb == "act":  # whoever was cut in on may get the turn back
            had -= {old.turn, new.turn}
        assert new.turn not in had, "a turn was repeated"
    had |= {new.turn} - {None}
    owed = frozenset(each for each in owed if each[0] not in had | played)
    return Ledger(had, owed, ledger.verb)


def without_secrets(campaign, rules):
    def innocent(who):
        public = {*rules.conditions, *who.public_conditions}
        public |= {own.name for own in campaign.conditions}
        known = {name: None for name in who.conditions if name in public}
        return evolve(who, infected=False, timers={}, note="", label="", conditions=known)

    seen = tuple(innocent(who) for who in campaign.combatants if not who.hidden)
    return evolve(campaign, combatants=seen)


def looks(view, leaving_out):
    return [
        evolve(who, conditions=[name for name in who.conditions if name not in leaving_out])
        for who in view.combatants
    ]


def within(scene, entry):
    places = [who.place for who in scene.order if who.serial in entry.subjects]
    if " shoots " in entry.text:
        return scene.layout.can_see(places[0], places[-1])
    return len(set(places)) == 1


class Evening(RuleBasedStateMachine):
    rules_name: str
    tally: Counter

    @initialize(dice=st.integers(0, 999), fighting=st.booleans(), indoors=st.booleans())
    def sit_down(self, dice, fighting, indoors):
        game = Game(
            *OPENING, *PLACES * indoors, *["start"] * fighting, rules=self.rules_name, seed=dice
        )
        self.session, self.ledger = game.session, Ledger()
        self.done, self.undone, self.forced = [], [], False

    def change(self, action, verb=None):
        """Whether it was accepted. Either way, the campaign that went in is untouched."""
        self.tally["steps"] += 1
        before = self.session.campaign
        copy, seen = deepcopy(before), self.session.players_view()
        head = self.session.history.head
        try:
            action()
        except Refusal as refusal:
            assert str(refusal)
            assert self.session.campaign is before
            self.tally["refused"] += 1
            return False
        finally:
            assert before == copy
        if self.session.history.head != head:
            self.nobody_acted_out_of_reach(before)
            self.secrets_change_nothing(seen, self.session.campaign.fight != before.fight)
        ledger = evolve(self.ledger, verb=verb or self.ledger.verb)
        self.ledger, self.undone = follow_turns(ledger, before, self.session.campaign), []
        return True

    def nobody_acted_out_of_reach(self, before):
        """An event about two is between those who were, or have come to be, in sight or at hand."""
        record = next(self.session.history.records())
        if (
            self.forced
            or record.line.startswith("force")
            or self.session.campaign.fight != before.fight
        ):
            return  # over several turns, they may have met in between
        scenes = scene_of(before), scene_of(self.session.campaign)
        for entry in record.log:
            if BY_HAND.search(entry.text) or " shoots " in entry.text:
                assert any(within(scene, entry) for scene in scenes), entry

    def secrets_change_nothing(self, before, turn_passed):
        """If every line of a step is marked secret, everyone looks to the players as they did."""
        told = next(self.session.history.records()).log
        if told and not any(entry.public for entry in told):
            after = self.session.players_view()
            by_the_turn = {"flat-footed"} if turn_passed else set()
            assert (looks(after, by_the_turn), after.piles, after.log) == (
                looks(before, by_the_turn),
                before.piles,
                before.log,
            ), told

    def give(self, line):
        note(f"> {line}")
        before = self.session.campaign, self.ledger
        verb = line.removeprefix("force ").split()[0]
        if self.change(lambda: self.session.run(line), verb):
            self.done.append(before)
            self.forced |= line.startswith("force")

    @rule(
        moves=st.lists(
            st.tuples(st.sampled_from(COMMANDS), st.sampled_from(ANSWERS), st.integers(0, 2**32)),
            min_size=5,
            max_size=5,
        )
    )
    def play(self, moves):
        """Several moves at once, or undoing would cancel out most of the play."""
        for template, answer, pick in moves:
            if self.session.open_question:
                self.change(lambda answer=answer: self.session.answer(answer))
            else:
                names = [quote(who.name) for who in self.session.campaign.combatants]
                self.give(fill(template, names, pick))
            self.all_is_well()

    @precondition(lambda self: not self.session.open_question)
    @rule(line=st.sampled_from(["next", "horde", "go"]))
    def press_a_key(self, line):
        fight = self.session.campaign.fight
        self.give(line)
        if line == "next" and fight and not self.session.open_question:
            assert self.session.campaign.fight != fight

    @precondition(lambda self: self.session.open_question)
    @rule()
    def escape(self):
        finished = evolve(self.session.campaign, pending=None)
        self.change(self.session.cancel)
        assert self.session.campaign == finished
        if finished == self.done[-1][0]:  # nothing was done, so there is nothing to undo
            self.done.pop()

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        self.travel("undo", self.done, self.undone)

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.travel("redo", self.undone, self.done)

    def travel(self, line, source, sink):
        self.tally["steps"] += 1
        sink.append((self.session.campaign, self.ledger))
        expected, self.ledger = source.pop()
        self.session.run(line)
        assert self.session.campaign == expected
        assert bool(self.session.open_question) == bool(expected.pending)

    @invariant()
    def all_is_well(self):
        campaign = self.session.campaign
        scene = scene_of(campaign)
        self.holds_are_sound(scene)
        self.secrets_are_kept(scene)
        assert not scene.current or not (scene.current.benched or scene.current.hidden)
        saved = codec.parse(codec.Writer().text(campaign, {}))
        del saved["history"], saved["format"]
        assert codec.campaign_from(saved) == campaign
        assert gm.as_text(self.session.scene())

    def holds_are_sound(self, scene):
        for id, holders in scene.holders.items():
            victim = scene.everyone[id]
            assert victim.state != "dead"
            assert all(holder is not victim for holder in holders)
            assert all(holder.state == "up" for holder in holders)
            assert not any(who.benched or who.hidden for who in (victim, *holders))
            assert not any(holder.bond for holder in holders)
            assert all(reach.can_reach(holder, victim) for holder in holders)
            if self.rules_name == "d20" and not self.forced:
                assert grapples.places_taken(scene, victim) <= 8

    def secrets_are_kept(self, scene):
        innocent = scene_of(without_secrets(scene.campaign, scene.rules))
        assert players.view(scene, []) == players.view(innocent, [])
        assert not SECRET_WORDS.search("\n".join(self.session.players_view().as_text()))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_play_keeps_every_promise(rules):
    tally = Counter()
    brief = settings(
        max_examples=3 if STEPS <= 1000 else 25,
        stateful_step_count=80,
        phases=[Phase.generate],  # shrinking takes many minutes, and the notes tell the story
        suppress_health_check=list(HealthCheck),
    )
    for batch in count():
        machine = type("Evening", (Evening,), {"rules_name": rules, "tally": tally})
        run_state_machine_as_test(seed(batch)(machine), settings=brief)
        if tally["steps"] * len(RULE_SETS) >= STEPS:
            break
    print(f"{rules}: {tally['steps']} steps, of which {tally['refused']} were refused")
    assert tally["refused"] < tally["steps"] * 0.7
