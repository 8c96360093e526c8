from pathlib import Path

from tests.places.scenes import link, scene, where, zombies

PHARMACY = (
    "prepare pharmacy: link shop street door; barricade door; 3 at street; "
    "npc Bob side bikers at street; hostile bikers"
)


def check_pharmacy(game):
    assert where(game, "Ana", "Z3", "Bob") == ["shop", "street", "street"]
    assert link(game)["hp"] == 20
    assert game.view["stances"]["bikers"] == "hostile"


def test_an_encounter_holds_places_barriers_and_occupants(rules):
    game = scene(rules, PHARMACY)
    assert (game.names, game.view["links"]) == (["Ana"], [])
    check_pharmacy(game.do("bring pharmacy"))
    assert (game.do("undo").names, game.view["places"]) == (["Ana"], [])


def test_a_kept_encounter_serves_another_campaign(rules):
    scene(rules, PHARMACY, "keep encounter pharmacy")
    check_pharmacy(scene(rules, "bring pharmacy"))


def test_a_slip_is_refused_when_it_is_prepared(rules):
    assert "stret" in scene(rules).refused("prepare shop: link shop street; 3 at stret")


def test_the_next_scene_can_be_prepared_during_this_one(rules):
    game = scene(rules, "link yard lot door", "link lot park door", PHARMACY)
    check_pharmacy(game.do("unlink all", "bring pharmacy"))


def test_moving_on_clears_the_places_and_whoever_is_left_in_them(rules):
    game = scene(rules, "link shop street door", zombies(rules, 3, "at street"), "add npc Bob")
    game.do("add npc Lee side police at street", "friendly police", "unlink all")
    assert sorted(game.names) == ["Ana", "Bob", "Lee"]
    assert (game.view["places"], game.view["links"], game["Ana"]["place"]) == ([], [], None)
    assert where(game.do("link yard lot"), "Ana", "Lee") == ["yard", "yard"]


def test_the_manuals_library_file_works(home):
    manual = (Path(__file__).parents[2] / "docs" / "places.md").read_text(encoding="utf-8")
    (home / "library").mkdir(parents=True)
    (home / "library" / "d20.json").write_text(manual.split("```json")[1].split("```")[0])
    game = scene("d20", "bring kiosk", "tie ana with duct tape")
    assert (link(game, "kiosk", "square")["hp"], game["Z8"]["place"]) == (30, "square")
    assert game["Ana"]["bond"] == "duct tape"
