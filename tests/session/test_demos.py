"""Opening a demo again."""

from tests.game import Game
from ztracker.session import script
from ztracker.storage import campaigns, demos
from ztracker.storage.save import read


def visit(*lines):
    session = script.demo("mall")
    notices = list(session.notices)
    for line in lines:
        session.run(line)
    session.close()
    return notices


def listed():
    return sorted(path.stem for path in campaigns.everything())


def notes(path):
    return [who.note for who in read(path)[0].combatants if who.name == "Z1"]


def test_a_demo_that_was_only_looked_at_is_replaced():
    assert visit() == visit() == visit() == []
    assert listed() == ["demo-mall"]
    assert not campaigns.deleted()


def test_play_in_a_demo_is_never_lost():
    visit("note z1 first")
    assert "Mall escape (earlier)" in visit("note z1 second")[0]
    assert "among the deleted" in visit()[0]
    assert listed() == ["demo-mall", "demo-mall-earlier"]
    assert notes(campaigns.find("demo-mall")) == [""]
    assert notes(campaigns.find("demo-mall-earlier")) == ["second"]
    assert [notes(path) for path in campaigns.deleted()] == [["first"]]


def test_a_campaign_with_a_demos_name_is_left_alone():
    Game("add 1", "note z1 mine", path=campaigns.new_path("demo mall")).session.close()
    visit()
    visit()
    assert listed() == ["demo-mall", "demo-mall-2"]
    assert notes(campaigns.find("demo-mall")) == ["mine"]


def test_the_gms_own_campaign_stays_the_one_to_reopen():
    visit()
    assert demos.last_own().stem == "demo-mall"
    Game("add 1", path=campaigns.new_path("mine")).session.close()
    visit("note z1 seen")
    visit()
    assert campaigns.last().stem == "demo-mall"  # which the players' view follows
    assert demos.last_own().stem == "mine"


def test_a_renamed_demo_is_the_gms_own():
    visit("note z1 ours")
    path = campaigns.rename(campaigns.last(), "Our game")
    assert visit() == []
    assert demos.last_own() == path
