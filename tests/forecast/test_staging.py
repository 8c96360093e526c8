import pytest

from tests.forecast.fights import DUEL, about, island, stage, tally_of
from tests.game import Game
from ztracker.core.model.errors import Refusal
from ztracker.forecast import staging


def test_assumed_weapons_and_figures_are_stated():
    staged, assumed = stage(Game("add pc Ana", "add pc Ben with club", "add zombie"))
    ana, ben, _ = staged.combatants
    assert (ana.loaded, ana.items, ben.loaded) == ({"pistol": 15}, {"9mm": 30}, {})
    assert assumed[0] == "Assumed for Ana: a pistol, and 30 spare rounds."
    assert assumed[1].startswith("Assumed for Ana, Ben: hp ")
    assert "str 10, dex 10, con 10" in assumed[1]


def test_a_full_sheet_needs_no_assumption():
    assert stage(island("set ana weight 150 load 10", "add zombie", "reveal z1"))[1] == []


def test_a_zombie_that_passes_for_a_hurt_person_is_not_shot_at_first():
    game = island("add zombie init 1")
    assert "Taken for harmless until they attack: Z1 ('reveal' ends that)." in stage(game)[1]
    assert tally_of(game, 200).rounds[1] == 0
    assert tally_of(game.do("reveal z1")).rounds[1] == about(1 / 2)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("add 2 hidden", "Left out, as hidden, sitting out or far off: H1-2."),
        ("add 2 far", "Left out, as hidden, sitting out or far off: Z1-2."),
        ("add raider", "Against the party: raider."),
        ("add raider side bikers", "Neutral towards the party: raider ('hostile' makes a foe)."),
        ("force tie bandit", "Not fighting, as surrendered, tied or fleeing: Bandit."),
        ("infect ana", "Infected already: Ana."),
        ("kill bandit", "No foe is up, so there is nothing to fight."),
    ],
)
def test_what_a_gm_might_not_expect_is_stated(line, remark):
    assert remark not in stage(Game(*DUEL))[1]
    assert remark in stage(Game(*DUEL, line))[1]


@pytest.mark.parametrize(
    ("line", "cause"), [("kill ana", "no living party"), ("bench ana", "sitting out")]
)
def test_with_no_party_it_says_why(line, cause):
    with pytest.raises(Refusal, match=cause):
        stage(Game(*DUEL, line))


def test_leaving_out_whoever_has_the_turn_rolls_nothing_once_for_all():
    """Ana's save to stabilise comes next. A 20 keeps her at -9, and anything else kills her."""
    game = Game("add pc Ana hp 5 init 20", "add pc Ben init 10", "add zombie init 30", "start")
    game.do("add npc Bandit init 1 side zombie hp 1 def 1", "condition bandit dazed", "far z1")
    tally = tally_of(game.do("give ben cannon 1d2+50 +9 ranged", "damage ana 14"))
    assert tally.killed[1] == about(19 / 20)


def test_a_horde_is_of_the_commonest_kind_and_starts_afresh():
    game = Game("add pc Ana hp 30", "add zombie", "add 2 child zombies", "add survivor", "start")
    staged, _ = stage(game.do("damage ana 7", "damage z2 1", "hold ana by z1"))
    kind = staging.typical_zombie(staged, game.session.library.read())
    campaign = staging.against_horde(staged, kind, 5)
    ana, *horde = campaign.combatants
    assert (campaign.fight, ana.hp, len(horde)) == (None, 23, 5)
    assert {(who.sheet.size, who.wounds, who.hold) for who in horde} == {("small", 0, None)}
    assert {who.initiative for who in campaign.combatants} == {None}
