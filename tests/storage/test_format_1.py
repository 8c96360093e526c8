"""What was saved in format 1 opens whole. `frozen/format-1/README.md` describes the samples.

These tests know the command line, and `Seat` for the little that only the screen can do.
"""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from ztracker.cli import main
from ztracker.session import Session

FROZEN = Path(__file__).parent / "frozen" / "format-1"
EXPECTED = {
    rules: json.loads((FROZEN / rules / "expected.json").read_bytes())
    for rules in ("d20", "island")
}
SAMPLES = [f"{rules}/{name}" for rules in EXPECTED for name in EXPECTED[rules]["campaigns"]]
RICH_SAMPLES = ["d20/mall", "island/ferry"]
KEYED_BY_NAME = ("timers", "piles")  # a further key in these is a further fact, not a new field

# 6% of Str × Con + 100, from the island's body types.
HEADS_IN_LIFE = {"man": 13, "woman": 12, "child": 8, "plus-sized": 12, "brickhouse": 19}
HEADS_IN_LIFE["docker"] = HEADS_IN_LIFE["child"]  # the kind that the library keeps


class Seat:
    """The GM at the screen, where questions are asked and each action is saved at once."""

    def __init__(self, save):
        self._session = Session.open(save, live=True)

    @property
    def question(self):
        return self._session.open_question.question.text if self._session.open_question else None

    def type(self, line):
        self._session.run(line)

    def answer(self, text):
        self._session.answer(text)

    def escape(self):
        self._session.cancel()

    def close(self):
        self._session.close()


def ztracker(*arguments, script=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), script, catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def view(save, *options):
    return json.loads(ztracker("show", save, "--json", *options))


def view_after(save, script):
    return json.loads(ztracker("run", "--save", save, "--json", script=script))


def as_released(question):
    """The first release named only whoever rolls: "Ana, grapple check"."""
    return question and re.sub(r"^.*?: (\w+)'s ", r"\1, ", question)


@pytest.fixture
def save(sample, home):
    rules, name = sample.split("/")
    shutil.copytree(FROZEN / rules / "home", home, dirs_exist_ok=True)
    return home / "campaigns" / f"{name}.json"


@pytest.fixture
def expected(sample):
    rules, name = sample.split("/")
    return EXPECTED[rules]["campaigns"][name]


def mended(old):
    """A combatant as that release showed them, but for what has since been changed on purpose."""
    in_island_gm_view, in_players_view = "limbs" in old, "symptoms" in old
    if in_island_gm_view and old["undead"]:  # a zombie's head has the points that it had in life
        head = HEADS_IN_LIFE[old["kind"]]
        return old | {"head_hp": head - (old["max_head_hp"] - old["head_hp"]), "max_head_hp": head}
    if in_players_view and "toothless" in old["conditions"]:  # they find out when it bites
        return old | {"conditions": [each for each in old["conditions"] if each != "toothless"]}
    if in_players_view and old["symptoms"] == "rabid":
        return old | {"symptoms": "incoherent and violent"}  # it looks like any other rage
    return old


def differences(old, new, place=""):
    """Each place where `new` has lost or changed something. It may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict) and not place.endswith(KEYED_BY_NAME):
        for key, value in mended(old).items():
            yield from differences(value, new.get(key, "(missing)"), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            name = before.get("name", index) if isinstance(before, dict) else index
            yield from differences(before, after, f"{place}[{name}]")
    elif old != new:
        yield f"{place} was {old!r} and is {new!r}"


def assert_keeps(old, new):
    found = list(differences(old, new))
    assert not found, "\n".join(found)


def changed(opening, changes):
    """A whole view, from the one on opening and the fields that differ."""
    before = {who["name"]: who for who in opening["combatants"]}
    combatants = [before.get(who["name"], {}) | who for who in changes["combatants"]]
    return opening | changes | {"combatants": combatants}


def assert_stands_at(step, seat, save, expected):
    assert seat.question == step["question"]
    assert_keeps(changed(expected["gm"], step["gm"]), view(save))
    old, new = changed(expected["players"], step["players"]), view(save, "--players")
    old["log"] = old.pop("log_ends")
    assert_keeps(old, new | {"log": new["log"][-3:]})


def entries(export):
    lines = Path(export).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.startswith(("- ", "## "))]


def assert_logs_are_whole(seat, expected):
    seat.type("export log.md")
    seat.type("export players handout.md")
    assert entries("log.md") == expected["gm_log"]
    assert entries("handout.md") == expected["players_log"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_both_views_keep_every_field_before_and_after_it_is_opened(save, expected):
    for _ in range(2):
        assert_keeps(expected["gm"], view(save))
        assert_keeps(expected["players"], view(save, "--players"))
        with closing(Seat(save)) as seat:
            seat.type("save")


@pytest.mark.parametrize("sample", SAMPLES)
def test_both_logs_read_the_same(save, expected):
    with closing(Seat(save)) as seat:
        assert_logs_are_whole(seat, expected)


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_same_question_is_asked_each_time_that_it_opens(save, expected):
    for _ in range(2):
        with closing(Seat(save)) as seat:
            assert as_released(seat.question) == expected["question"]
            seat.type("save")


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_save_opens_without_its_history(save, expected):
    shutil.rmtree(f"{save}.history")
    with closing(Seat(save)) as seat:
        assert as_released(seat.question) == expected["question"]
        assert_keeps(expected["gm"], view(save))


@pytest.mark.parametrize("sample", ["d20/initiative"])
def test_an_answer_given_before_the_upgrade_stands(save):
    with closing(Seat(save)) as seat:
        seat.answer("7")
        seat.answer("5")
        assert seat.question is None
    counts = {who["name"]: who["initiative"] for who in view(save)["combatants"]}
    assert (counts["Cho"], counts["Ana"], counts["Ben"]) == (18, 7, 5)


@pytest.mark.parametrize("sample", ["d20/mid-horde"])
@pytest.mark.parametrize(("total", "holding"), [("13", "Ana"), ("15", None)])
def test_the_horde_goes_on_against_the_number_that_was_asked(save, total, holding):
    with closing(Seat(save)) as seat:
        assert seat.question.endswith("against 14?")
        seat.answer(total)
        seat.escape()
    holds = {who["name"]: who["holding"] for who in view(save)["combatants"]}
    assert (holds["Z2"], holds["Z3"]) == ("Ben", holding)


@pytest.mark.parametrize("sample", SAMPLES)
def test_undo_goes_back_and_redo_returns(save, expected):
    with closing(Seat(save)) as seat:
        for step in expected["undos"]:
            seat.type("undo")
            assert_stands_at(step, seat, save, expected)
        for _ in expected["undos"]:
            seat.type("redo")
        assert as_released(seat.question) == expected["question"]
        assert_keeps(expected["gm"], view(save))
        assert_logs_are_whole(seat, expected)


@pytest.mark.parametrize("sample", RICH_SAMPLES)
def test_undo_goes_back_through_new_play_into_the_old(save, expected):
    ztracker("run", "--save", save, script="damage cho 1")
    with closing(Seat(save)) as seat:
        seat.type("undo")
        assert_keeps(expected["gm"], view(save))
        seat.type("undo")
        assert_stands_at(expected["undos"][0], seat, save, expected)


@pytest.mark.parametrize("sample", RICH_SAMPLES)
def test_what_was_undone_can_be_redone(save, expected):
    with closing(Seat(save)) as seat:
        for step in expected["redos"]:
            seat.type("redo")
            assert_stands_at(step, seat, save, expected)


@pytest.mark.parametrize("sample", RICH_SAMPLES)
def test_the_checkpoint_restores(save, expected):
    checkpoint = expected["checkpoint"]
    restored = view_after(save, f"restore {checkpoint['called']}")
    assert_keeps(changed(expected["gm"], checkpoint["gm"]), restored)
    assert_keeps(expected["gm"], view_after(save, "undo"))


@pytest.mark.parametrize("sample", RICH_SAMPLES)
def test_the_prepared_encounter_comes_in(save, expected):
    encounter = expected["encounter"]
    here = {who["name"] for who in expected["gm"]["combatants"]}
    everyone = view_after(save, f"bring {encounter['called']}")["combatants"]
    arrivals = [who for who in everyone if who["name"] not in here]
    assert_keeps(encounter["brings"], sorted(arrivals, key=lambda who: who["name"]))


@pytest.mark.parametrize("sample", ["d20/mall"])
@pytest.mark.parametrize(("total", "result"), [(15, "is won"), (14, "is lost")])
def test_the_challenge_goes_on_from_one_success_and_one_failure_of_three(save, total, result):
    assert result not in ztracker("run", "--save", save, script=f"try cho search {total}")
    assert result in ztracker("run", "--save", save, script=f"try ben climb {total}")


@pytest.mark.parametrize("sample", RICH_SAMPLES)
@pytest.mark.usefixtures("save")
def test_the_library_serves_a_new_campaign(sample):
    rules = sample.split("/")[0]
    library = EXPECTED[rules]["library"]
    printed = ztracker("run", "--rules", rules, "--json", script="\n".join(library["script"]))
    assert_keeps(library["combatants"], json.loads(printed)["combatants"])


def fates(gm_view):
    return {who["name"]: who | {"dead": who["state"] == "dead"} for who in gm_view["combatants"]}


@pytest.mark.parametrize("sample", SAMPLES)
def test_secrets_that_were_fixed_come_out_the_same_to_the_second(sample, save, expected):
    with closing(Seat(save)) as seat:
        while seat.question:
            if sample.endswith("mid-skip"):
                seat.answer("")
            else:
                seat.escape()  # an answer would bring open dice into it
    now = view(save) if view(save)["round"] is None else view_after(save, "end")
    due = expected["secrets"]["at_first"]
    for change in expected["secrets"]["changes"]:
        now = view_after(save, f"time {change['clock'] - now['clock'] - 1}s nonstop")
        assert_keeps(due, fates(now))
        now, due = view_after(save, "time 1s nonstop"), due | change["fates"]
        assert_keeps(due, fates(now))
    assert_keeps(due, fates(view_after(save, "time 3d nonstop")))
