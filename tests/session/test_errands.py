import pytest
from attrs import evolve

from tests.game import Game
from tests.storage.disk import reopen
from ztracker.core.errors import Refusal
from ztracker.session import script
from ztracker.storage import campaigns
from ztracker.storage.save import read


def test_a_checkpoint_is_restored_and_that_can_be_undone(game):
    kept = game.do("checkpoint Before the Boss").session.campaign
    later = game.do("kill z1", "add 2", "next").session.campaign
    assert reopen(game).do("restore before").session.campaign == kept
    assert reopen(game).do("undo").session.campaign == later


def test_checkpoints_are_listed_and_never_replaced(game):
    assert "no checkpoint yet" in game.refused("restore")
    game.do("checkpoint a", "checkpoint a")
    (game.session.save.checkpoints / "bad.json").write_text("{")
    assert sorted(row.command for row in game.session.run("restore").rows) == [
        "restore a",
        "restore a-2",
        "restore bad",
    ]
    assert "bad.json" in game.refused("restore bad")


def test_a_party_comes_over_with_its_wounds_and_clocks(game):
    game.do("damage ana 5", "end", "infect ana", "time 10m")
    left = {name: due - game.view["clock"] for name, due in game["Ana"]["timers"].items()}
    sequel = Game("add 2", "party from fight # the survivors")
    assert (sequel["Ana"]["hp"], sequel["Ana"]["infected"]) == (33, True)
    assert sequel["Ana"]["timers"] == left != {}
    assert "already someone" in sequel.refused("party from fight.json")
    assert sequel.do("undo").names == ["Z1", "Z2"]
    assert "d20" in Game(rules="island").refused("party from fight")


def test_export_has_two_editions_without_what_was_undone(game, tmp_path):
    game.do("infect ana", "rename z1 *Bob*", "add raider", "undo", "export", "export players")
    gm, players = ((tmp_path / f"test-{who}.md").read_text("utf-8") for who in ("gm", "players"))
    assert "infect" in gm.lower()
    assert r"\*Bob\*" in gm
    assert "infect" not in players.lower()
    assert "raider" not in gm + players


def test_export_replaces_only_a_log_and_only_by_force(game, tmp_path):
    (tmp_path / "my log.md").write_text("mine")
    assert "force" in game.refused("export my log.md")
    game.do("force export my log.md # again")
    assert (tmp_path / "my log.md").read_text("utf-8").startswith("# Test")
    for target in ("fight.json", "."):
        assert "cannot be replaced" in game.refused(f"force export {target}")


def test_an_empty_stat_block_is_refused(game, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert "is empty" in game.refused("add from empty.txt")


def test_nothing_is_written_that_would_not_be_read_back(game):
    with pytest.raises(Refusal, match="control characters"):
        game.session.commit("", evolve(game.session.campaign, name="a\nb"), ())
    assert reopen(game).session.campaign.name == "Test"


@pytest.mark.parametrize("name", script.DEMOS)
def test_a_demo_is_a_fresh_saved_campaign(name):
    first, second = script.demo(name), script.demo(name)
    assert first.save.path != second.save.path == campaigns.last()
    assert read(second.save.path)[0] == first.campaign
