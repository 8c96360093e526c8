"""What is in sight at each size, the mouse, odd names, and the themes."""

import pytest
from rich.color import Color
from textual import events

from tests.ui.screen import FIGHT, PARTY, playing
from ztracker.ui import theme

PAGES = ("?", "<ctrl+p>", "⏎", ":rules⏎", "B", "l", "P", "a⏎", ":recap⏎", ":gear⏎")


async def test_four_pcs_and_ten_zombies_fit_at_80_by_24_and_after_a_resize():
    async with playing(*FIGHT, "hold ana by z1-3", "infect ana left arm") as screen:
        for size in ((80, 24), (20, 6), (160, 50), (1, 1), (80, 24)):
            await screen.resize(*size)
            if size[0] >= 80:
                assert [row[4:].split()[0] for row in screen.order] == screen.names
                for part in ("Grapple: Ana", "Clocks", "Log", "Space go"):
                    assert part in screen.text
                assert screen.aligned


async def test_every_page_opens_on_a_tiny_screen():
    async with playing(*FIGHT, "hold ana by z1-3", size=(20, 6)) as screen:
        for keys in PAGES:
            await screen.press(keys)
            assert screen.app.controller.pages and screen.aligned, screen.text
            await screen.press("⎋")
        assert "Cho" in screen.row("Cho")


async def test_a_batch_folds_only_past_twelve_or_when_asked():
    async with playing("add 12 init 12", "add 13 init 5") as screen:
        assert len(screen.order) == 13 and screen.row("Z13-25").split()[-2:] == ["13", "up"]
        assert "12 up" in await screen.press("<home>f") and screen.row("Z1-12")
        assert "13 up" not in await screen.press("<end>⏎")
        assert len(screen.order) == 14


async def test_five_hundred_scroll():
    async with playing(*PARTY, "add 496 init 12", "start") as screen:
        assert "496 up" in screen.row("Z1-496")
        await screen.press("dz300 7⏎")
        assert screen.selected == "Z300" and " 13" in screen.row("Z300")
        await screen.press("f<end>")
        assert screen.selected == "Dev" and screen.row("Z496") and "▲ 486" in screen.text
        await screen.mouse(events.MouseScrollUp, 5, 5)
        assert "▲ 483" in screen.text and "▼ 3" in screen.text
        await screen.press("n")
        assert screen.row("Ana").startswith("▶")


async def test_a_click_selects_in_order_with_the_keys_and_a_second_opens_the_sheet():
    async with playing(*FIGHT, "add 1 init 1", "add 1 init 0") as screen:
        await screen.press("<home>jjf<home>")  # unfold the ten
        screen.point(events.MouseDown, 8, 6)
        await screen.press("d7⏎")
        assert screen["Z3"]["hp"] == 13
        await screen.mouse(events.MouseDown, 8, 16)  # the frame, with more rows below it
        assert screen.selected == "Z3"
        screen.point(events.MouseDown, 8, 3)
        await screen.mouse(events.MouseDown, 8, 3)
        assert screen.lines[0].startswith("╭─ Ana ")


async def test_the_log_scrolls_by_wheel_and_by_key():
    async with playing(*FIGHT) as screen:
        assert "Dev joins" in await screen.press("dz1 1⏎")
        await screen.mouse(events.MouseScrollUp, 5, 20)
        assert "Cho joins" in screen.text and "PgDn" in screen.text
        assert "Ana joins" in await screen.press("<pageup>" * 3)
        assert "PgDn" not in await screen.press("<pagedown>" * 2)


@pytest.mark.parametrize("name", ["[/]", "Orc [A]", "[b]{0}", "田中さん", "Zoë🧟"])
async def test_a_name_stays_text(name):
    cast = [f'add pc "{name}" hp 9 def 9 init 20', "add 2 init 1", "start"]
    async with playing(*cast, f'hold "{name}" by z1', f'note "{name}" [red]{name}') as screen:
        for keys in ("<home>", "⏎", "⎋l", "⎋p", "pC"):
            assert name in await screen.press(keys)
            assert screen.aligned, screen.text


async def test_every_state_reads_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    trouble = ["hold ana by z1", "kill z2", "damage ben 23", "infect dev", "hide z3", "far z4"]
    async with playing(*FIGHT, *trouble) as screen:
        await screen.press("<home>j")
        marks = {"Cho": "▶", "Ana": "›Ana", "Z1": "on Ana", "Ben": "dying"}
        for name, mark in (marks | {"Dev": "infected", "Z3": "hidden", "Z4": "far off"}).items():
            assert mark in screen.row(name)
        assert "1 destroyed: Z2" in screen.text
        assert "held by 1" in screen.row("Ana") and "(secret)" in screen.text
        inks = {each.style.color.get_truecolor() for strip in screen.strips for each in strip}
        assert all(red == green == blue for red, green, blue in inks)


async def test_the_day_theme_changes_only_colours_and_is_remembered():
    async with playing(*FIGHT) as screen:
        text = await screen.press("j")
        assert await screen.press("T") == text
        papers = {each.style.bgcolor for strip in screen.strips for each in strip}
        assert min(map(luminance, papers)) > 0.5
        await screen.press("?")
        assert all(luminance(each.style.bgcolor) > 0.5 for each in screen.strips[3])
    assert theme.chosen() == "day"


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it."""
    shares = colour.get_truecolor().normalized
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", theme.THEMES)
def test_every_ink_stands_out_from_every_background(name):
    light = {ink: luminance(Color.parse(code)) for ink, code in theme.THEMES[name].items()}
    papers = {"paper", *theme.BACKGROUNDS}
    for ink in light.keys() - papers - {"frame"}:
        for paper in papers:
            darker, lighter = sorted((light[ink], light[paper]))
            assert (lighter + 0.05) / (darker + 0.05) >= (4.5 if paper == "paper" else 3), ink


async def test_the_column_of_counts_holds_a_half():
    async with playing(*PARTY, "set ben init 15.5", "start") as screen:
        starts = [row[:8] for row in screen.order]
        assert starts == ["▶  21›Ch", "   17 An", " 15.5 Be", "    4 De"] and screen.aligned


async def test_a_holder_has_acted_from_the_end_of_their_turn_to_the_end_of_the_round():
    cast = ["add pc Ana hp 90 init 20", "add pc Ben hp 90 init 1", "add 1 init 10", "start"]
    async with playing(*cast, "rule dice auto", "hold ana by z1", size=(140, 45)) as screen:
        seen = []
        for _ in range(4):
            marks = [
                mark for mark in ("still to act", "up now", "has acted") if mark in screen.text
            ]
            seen.append((screen.view["round"], screen.turn, *marks))
            await screen.press("n")
        assert seen == [
            (1, "Ana", "still to act"),
            (1, "Z1", "up now"),
            (1, "Ben", "has acted"),
            (2, "Ana", "still to act"),
        ]
