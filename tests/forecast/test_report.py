from collections import Counter

import pytest
from rich.cells import cell_len

from tests.forecast.fights import DUEL, ENDLESS_DUEL, finished
from tests.game import Game
from ztracker.forecast import estimates, report
from ztracker.forecast.rows import Role


@pytest.mark.parametrize(
    ("won", "fights", "margin"), [(5000, 10_000, 0.0098), (50, 100, 0.0962), (0, 100, 0.0259)]
)
def test_margins_are_agresti_coulls(won, fights, margin):
    assert estimates.margin(won, fights) == pytest.approx(margin, abs=1e-4)


def test_a_mean_has_its_margin():
    assert estimates.mean(Counter({2: 50, 4: 50})) == pytest.approx((3, 0.196))


def test_text_fits_77_columns_whatever_the_names():
    names = "美咲" * 40, "x" * 80, "Ana"
    game = Game(*(f"add pc {name}" for name in names), "add 6", "infect ana")
    lines = report.as_text(finished(game, 20, sizes=True))
    assert max(map(cell_len, lines)) <= 77
    for words in ("A new infection", "How many can they take?", "a pistol", "Tactics"):
        assert words in " ".join(" ".join(lines).split())
    rows = [line for line in lines if line.count("±") == 3]
    assert len(rows) == 3
    assert len({cell_len(row.partition("±")[0]) for row in rows}) == 1


def test_fights_that_were_cut_off_are_reported():
    job = finished(Game(*ENDLESS_DUEL), 3)
    assert (report.as_json(job)["cut_off"], report.as_json(job)["party_wins"]) == (1, 0)
    assert any(line.startswith("Cut off") and "100%" in line for line in report.as_text(job))


def test_a_stand_off_is_reported():
    job = finished(Game(*DUEL, "condition ana,bandit dazed"), 3)
    assert (report.as_json(job)["stand_off"], report.as_json(job)["party_loses"]) == (1, 0)
    assert any(line.startswith("A stand-off") and "100%" in line for line in report.as_text(job))


def test_a_name_is_plain_text_whatever_it_looks_like():
    job = finished(Game('add pc "How many ■"', "add 1"), 3)
    spans = [span for row in report.as_rows(job) for span in row]
    assert {span.role for span in spans if span.text.startswith("How many")} == {Role.TEXT}
    assert {span.role for span in spans if "Bitten" in span.text} == {Role.HEADING}


@pytest.mark.parametrize("rules", ["d20", "island"])
def test_larger_hordes_are_worse_even_with_no_zombie_to_copy(rules):
    game = Game("add pc Ana", "add pc Ben", rules=rules)
    sizes = report.as_json(finished(game, 1, sizes=True))["sizes"]
    assert [each["zombies"] for each in sizes] == [1, 2, 3, 4, 6, 8, 12, 16]
    assert sizes[0]["party_wins"] > 0.8 > 0.5 > sizes[-1]["party_wins"]
    assert sizes[0]["new_infection"] < sizes[-1]["new_infection"]
