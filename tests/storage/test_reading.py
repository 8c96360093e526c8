"""Saves that have been through an editor, for better or worse."""

import json
import random
from pathlib import Path

import pytest

from tests.game import Game
from tests.storage.disk import edit, reopen
from ztracker.core.model.errors import Refusal
from ztracker.plugins import scene_of
from ztracker.storage import files
from ztracker.storage.codec import FORMAT, Damaged
from ztracker.storage.save import read
from ztracker.views import gm

FROZEN = Path(__file__).parent / "frozen"


def as_the_games_cast(data):
    """Ana first and Z1 second, as the `game` has them."""
    data["combatants"].sort(key=lambda who: {"Ana": 0, "Z1": 1}.get(who["name"], 2))


def put(data, place, value):
    *way, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in way:
        data = data[step]
    data[last] = value


@pytest.mark.parametrize(
    "convert",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
    ],
)
def test_another_editors_habits_change_nothing(game, path, convert):
    game.do("rename ana Zoë 雪")
    path.write_bytes(convert(path.read_text(encoding="utf-8")))
    assert read(path)[0] == game.session.campaign


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("clock", 3.7, r"whole number, found 3.7 @ \$.clock"),
        ("format", "1", r"whole number.*\$.format"),
        ("combatants.1.state", "DEAD", r"one of up, down, dead @ \$.combatants\[1\].state"),
        ("combatants.1.sheet.entered.str", 10**6, r"\[1\] \(Z1\): str"),
        ("clock", -1, r"\$.clock"),
        ("rules", "chess", r"\$.rules must be"),
        ("name", "two\nlines", r"line breaks.*\$.name"),
        ("clokc", 3, "clokc"),
        ("settings.method", 9, r"\$.settings: method is"),
        ("fight.turn", 99, r"\$.fight.turn"),
        ("combatants.1.infected", "false", r"true or false.*\$.combatants\[1\].infected"),
        ("combatants.1.lost", "left arm", r"a list.*\$.combatants\[1\].lost"),
        ("combatants.1.lost", ["tail"], r"\[1\] \(Z1\).*'tail'"),
        ("combatants.1.note", "\x1b[2J", r"control characters.*\[1\].note"),
        ("combatants.1.conditions", {"a\tb": None}, r"control characters.*\[1\].conditions"),
        ("combatants.1.sheet.size", "gigantic", r"\$.combatants\[1\].*gigantic"),
        ("combatants.1.hold", {"victim": 99}, r"\[1\] \(Z1\): the hold"),
        ("combatants.1.name", "ANA", r"\[1\].*someone else has that name"),
        ("combatants.1.id", 99, r"\[1\].*the id"),
        ("combatants", [{}] * 5001, "more than 5,000"),
    ],
)
@pytest.mark.parametrize("format", [1, FORMAT])
def test_a_senseless_value_is_refused_with_file_place_and_cause(
    game, path, format, place, value, message
):
    if format == 1:
        path.write_bytes((FROZEN / "format-1/d20/home/campaigns/mid-horde.json").read_bytes())
        edit(path, as_the_games_cast)
    edit(path, lambda data: put(data, place, value))
    with pytest.raises(Damaged, match=rf"fight\.json.*{message}") as refusal:
        read(path)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("combatants", {}, r"\$.combatants must be a list"),
        ("combatants.1", 7, r"\$.combatants\[1\]"),
        ("combatants.1.timers", ["rising"], r"\$.combatants\[1\].timers"),
        ("combatants.1.timers", {"tea": 5}, r"\$.combatants\[1\].*tea"),
        ("combatants.1.conditions", {"prone": 3}, r"\$.combatants\[1\].conditions"),
        ("combatants.1.alias", 3, r"\$.combatants\[1\]"),
        ("combatants.1.sheet", "none", r"\$.combatants\[1\].sheet"),
        ("rules", ["d20"], r"\$.rules"),
    ],
)
def test_damage_to_what_the_upgrade_changes_is_refused_with_its_place(path, place, value, message):
    path.write_bytes((FROZEN / "d20.json").read_bytes())
    edit(path, lambda data: put(data, place, value))
    with pytest.raises(Damaged, match=rf"fight\.json.*{message}"):
        read(path)


def test_an_unknown_age_is_refused(path):
    Game("add ripe man", rules="island", path=path).session.close()
    edit(path, lambda data: put(data, "combatants.0.age", "mouldy"))
    with pytest.raises(Damaged, match=r"\$.combatants\[0\].*mouldy"):
        read(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "it is empty"),
        (b"[]", "not a JSON object"),
        (b"{}", "not a ztracker save"),
        (b"[" * 100_000, "cannot be opened"),
        (b'{"format": 1,\n"name": "Zo\xeb"}', "line 2: this is not UTF-8"),
        (b'{"format": 1, "clock": 1, "clock": 2}', "'clock' is given twice"),
    ],
    ids=range(6),
)
def test_what_is_no_save(path, data, message):
    path.write_bytes(data)
    with pytest.raises(Damaged, match=message):
        read(path)


def test_the_largest_file(path):
    with path.open("wb") as file:
        file.truncate(50 * 1024 * 1024)
    assert len(files.read_bytes(path)) == 50 * 1024 * 1024
    with path.open("ab") as file:
        file.write(b" ")
    with pytest.raises(Refusal, match="over 50 MB"):
        read(path)


def test_a_setting_newer_than_the_save_has_its_default(game, path):
    edit(path, lambda data: data["settings"].pop("rot"))
    assert reopen(game).view["settings"]["rot"] == "on"


ODD = [None, True, 0, -1, 7, 10**6, 2**70, 1.5, "", "x", "a\nb", [], ["x"], [0], {}, {"x": 1}]


def mutate(data, chance):
    """Replace, rename or remove one value, anywhere in it."""
    slots, boxes = [], [data]
    for box in boxes:
        for key in box if isinstance(box, dict) else range(len(box)):
            slots.append((box, key))
            if isinstance(box[key], dict | list):
                boxes.append(box[key])
    box, key = chance.choice(slots)
    if chance.random() < 0.8:
        box[key] = chance.choice(ODD)
        return
    value = box.pop(key)
    if isinstance(box, dict) and chance.random() < 0.5:
        box["x"] = value


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("rules", ["d20", "island"])
def test_a_mutated_save_is_refused_or_can_be_played(rules, upgraded, path):
    chance, opened = random.Random(1), 0
    game = Game(rules=rules, path=path)
    path.write_bytes((FROZEN / f"{rules}.json").read_bytes())
    if upgraded:
        reopen(game).session.write()
    whole = path.read_bytes()
    for _ in range(100):
        path.write_bytes(whole)
        edit(path, lambda data: mutate(data, chance))
        try:
            gm.as_text(scene_of(read(path)[0]))
            opened += 1
            session = reopen(game).session
            session.live = False
            session.cancel()
            session.players_view()
            assert game.do("next", "horde", "end", "time 3d").view["rules"] == rules
        except Refusal as refusal:
            assert str(refusal).isprintable()
    assert 0 < opened < 100
