import pytest

from tests.game import Game
from ztracker.core.model.errors import Refusal
from ztracker.session import Session
from ztracker.storage import campaigns
from ztracker.storage.save import read


def opened(path):
    game = Game()
    game.session = Session.open(path, live=True)
    return game


@pytest.fixture
def closed(game, path):
    game.do("checkpoint early", "damage z1 7").session.close()
    return path


def assert_whole(path):
    game = opened(path)
    assert game["Z1"]["hp"] == 13
    assert game.do("undo")["Z1"]["hp"] == 20
    assert game.do("remove z1", "restore early")["Z1"]["hp"] == 20


def test_new_campaigns_go_to_saves_if_there_is_one(home, tmp_path):
    assert campaigns.new_path("Mall: Día 2") == home / "campaigns" / "mall-día-2.json"
    (tmp_path / "saves").mkdir()
    assert campaigns.new_path("../NUL") == tmp_path / "saves" / "nul-1.json"


def test_a_new_campaign_does_not_inherit_a_dead_ones_history(closed, tmp_path):
    closed.unlink()
    assert campaigns.new_path("fight", tmp_path).name == "fight-2.json"


def test_the_last_campaign_is_found_from_any_folder(closed, home, monkeypatch):
    monkeypatch.chdir(home)
    assert campaigns.last() == campaigns.find("Fight") == closed
    with pytest.raises(Refusal, match="Did you mean fight"):
        campaigns.find("fihgt")
    with pytest.raises(Refusal, match="no file"):
        campaigns.find("elsewhere/fight.json")


def test_rename(closed, tmp_path):
    Game("add 1", path=tmp_path / "later.json").session.close()
    moved = campaigns.rename(closed, "The Mall")
    assert read(moved)[0].name == "The Mall"
    assert campaigns.recent() == [tmp_path / "later.json", tmp_path / "the-mall.json"]
    assert not list(tmp_path.glob("*fight*"))
    assert_whole(moved)


def test_a_copy_is_whole_and_apart(closed):
    before = closed.read_bytes()
    twin = campaigns.copy(closed, "What if")
    assert read(twin)[0].name == "What if"
    assert_whole(twin)
    assert closed.read_bytes() == before


def test_delete_and_recover(closed, tmp_path):
    binned = campaigns.delete(closed)
    assert not list(tmp_path.glob("*fight*"))
    assert (campaigns.everything(), campaigns.last(), campaigns.deleted()) == ([], None, [binned])
    assert_whole(campaigns.restore(binned))
    assert not list(binned.parent.iterdir())


def test_an_open_campaign_is_not_renamed_or_deleted(game, path):
    with pytest.raises(Refusal, match="already open"):
        campaigns.rename(path, "Other")
    with pytest.raises(Refusal, match="already open"):
        campaigns.delete(path)


@pytest.mark.parametrize("name", ["", " ", "x" * 61, "a\x1bb"])
def test_a_bad_name_changes_nothing(closed, name):
    for change in (campaigns.rename, campaigns.copy):
        with pytest.raises(Refusal, match="A name is"):
            change(closed, name)
    assert campaigns.everything() == [closed]
