"""Reads the numbers: hit points, Defense, saves, abilities and the like."""

import re

from attrs import Factory, define

from ztracker.rulesets.d20.statblocks.fields import Field
from ztracker.rulesets.d20.statblocks.labels import ABILITIES
from ztracker.rulesets.d20.statblocks.report import Report
from ztracker.rulesets.d20.statblocks.text import (
    SIGNED,
    is_nothing,
    number,
    quoted,
    split,
    unbracket,
)

HP_IN_HIT_DICE = re.compile(r"\((?:hp:? ?(\d[\d,]{0,6})|(\d[\d,]{0,6}) ?(?:hp|hit points))\)", re.I)
_NUMBER = re.compile(r"[+-]? ?(?:\d{1,3},\d{3}|\d{1,6})(?![\w]|[.,]\d)")
_NEVER_NEGATIVE = {"hp", "mas", "speed", *ABILITIES}
# "2d12 plus 2d10+3", "1/4 d8" or "4 HD".
_HIT_DICE = re.compile(
    r"(?:(?:[\d/.]+ ?)?d ?\d+|\d+(?: HD)?)(?:(?: ?[-+,] ?| plus | and | )(?:[\d/.]+ ?d ?)?\d+)*",
    re.I,
)
_ARMOR = re.compile(
    r"equip|armou?r|vest|jacket|shirt|mail|plate|shield|leather|suit|helm|pads|coat|\bhide\b|studded"
)
# These are in the printed totals already, and have no figure of their own.
_OTHER_DEFENSES = re.compile(
    r"\b(?:size|dex|dexterity|dodge|deflection|defense|defensive|insight|luck|haste|wis|int)\b"
)


@define
class FigureReader:
    """Collects figures from fields. Where two disagree, the first stands and is reported."""

    report: Report
    found: dict[str, int | None] = Factory(dict)

    def read(self, field: Field) -> None:
        match field.key:
            case "hd":
                self._hit_dice(field)
            case "hp":
                self._hit_points(field)
            case "speed":
                self._speed(field)
            case "bab/grapple":
                self._attack_and_grapple(field)
            case "breakdown":
                self._breakdown(field.text)
            case "def" | "touch" | "flat-footed":
                self._defense(field)
            case "bab" | "melee bonus" | "ranged bonus":
                # Only the first of "+7/+2" is the bonus: the rest follow from it.
                first = re.sub(r" ?/ ?\+\d+", "", field.text)
                self._single(field.key.removesuffix(" bonus"), field, first)
            case key if key in ABILITIES:
                self._ability(field)
            case _:
                self._single(field.key, field, field.text)

    def take_average_hit_points(self, fields: list[Field]) -> None:
        """Where only the Hit Dice are printed."""
        dice = [field.text.replace(" ", "") for field in fields if field.key == "hd"]
        printed = re.fullmatch(r"(\d{1,3})d(\d\d?)([-+]\d{1,3})?", dice[0]) if dice else None
        if printed and not any(field.key == "hp" for field in fields):
            average = int(printed[1]) * (int(printed[2]) + 1) // 2 + int(printed[3] or 0)
            self.found["hp"] = max(1, average)
            self.report.unread.append(f"No hit points are printed: {dice[0]} gave their average.")

    def take_zeros_as_dashes(self, creature_type: str) -> None:
        """A score of 0 would leave the creature helpless: whoever printed it meant "none"."""
        is_lifeless = creature_type in {"undead", "construct"}
        for key in (*ABILITIES, "mas"):
            if self.found.get(key) == 0:
                self.found[key] = None
                if not (is_lifeless and key in {"con", "int", "mas"}):
                    self.report.unread.append(f'"{key.title()} 0" was taken to mean "has none".')

    def _keep(self, key: str, value: int | None, field: Field) -> None:
        if self.found.setdefault(key, value) != value:
            self.report.unread.append(
                f"{quoted(str(field))} differs from an earlier figure, which stands."
            )

    def _fail(self, field: Field) -> None:
        self.report.unread.append(f"{quoted(str(field))} was not understood.")

    def _single(self, key: str, field: Field, text: str) -> None:
        bare, remarks = unbracket(text)
        if remarks:
            self.report.notes.append(str(field))
            self.report.mention_numbers(field.label, ", ".join(remarks))
        if bare and is_nothing(bare):
            return self._keep(key, None, field)
        found = _NUMBER.match(bare)
        if not found or (key in _NEVER_NEGATIVE and found[0].startswith("-")):
            return self._fail(field)
        self._keep(key, number(found[0]), field)
        if found.end() < len(bare) or found[0].startswith("- "):
            self.report.unread.append(f"{quoted(str(field))} was read as {number(found[0])}.")
        return None

    def _ability(self, field: Field) -> None:
        scored = re.fullmatch(r"(\d+) ?[(\[/]? ?([-+]\d+|0(?=\)))[)\]]?", field.text)
        if scored and int(scored[2]) == (int(scored[1]) - 10) // 2:
            self._keep(field.key, int(scored[1]), field)
        elif not field.text:
            self._keep(field.key, None, field)
            self.report.unread.append(f'{field.label} is blank, which was taken as "has none".')
        elif field.key == "int" and re.fullmatch(SIGNED, field.text) and "str" not in self.found:
            self._keep("init-bonus", number(field.text), field)
            self.report.unread.append(f"{quoted(str(field))} was taken to mean Init.")
        elif field.text.startswith("+"):  # A modifier, and not a score.
            self._fail(field)
        else:
            self._single(field.key, field, field.text)

    def _hit_points(self, field: Field) -> None:
        bare, remarks = unbracket(field.text)
        dice = [each for each in remarks if re.match(r"\d+d\d|\d+ HD", each)]
        others = "".join(f" ({each})" for each in remarks if each not in dice)
        self._single("hp", field, re.sub(r"(?i) ?hp$", "", bare) + others)
        for each in dice:
            # "3 HD; 2d8+1d10+6" gives the level twice.
            self._hit_dice(Field("hd", "HD", re.sub(r"^\d+ HD[;,] | HD$", "", each)))

    def _hit_dice(self, field: Field) -> None:
        self.report.notes.append(str(field))
        if hp := HP_IN_HIT_DICE.search(field.text):
            self._keep("hp", number(hp[1] or hp[2]), field)
        dice, remarks = unbracket(HP_IN_HIT_DICE.sub("", field.text, count=1))
        if printed := _HIT_DICE.match(dice):
            dice, remarks = printed[0], [dice[printed.end() :], *remarks]
        self.report.mention_numbers(field.label, ", ".join(remarks))
        counts = re.findall(r"(?<![\d/.])(\d{1,3})([/.]\d+)? ?d ?\d", dice, re.I)
        if counts:
            self._keep("level", max(1, sum(int(n) for n, part in counts if not part)), field)
        elif re.fullmatch(r"\d{1,3}", dice):
            self._keep("level", max(1, int(dice)), field)
        elif not is_nothing(dice):
            self._fail(field)

    def _speed(self, field: Field) -> None:
        if is_nothing(field.text):
            return self._keep("speed", None, field)
        first, *_ = split(unbracket(field.text)[0], r",(?!\d{3})") or [""]
        land = re.match(r"(?:land )?(\d{1,4}) ?(?:(?:ft|feet|foot)\b|'|$)", first, re.I)
        if land:
            self._keep("speed", int(land[1]), field)
        elif not re.match(r"fly|swim|climb|burrow", first, re.I):
            return self._fail(field)
        if not land or land[0] != field.text:
            self.report.notes.append(str(field))
            self.report.mention_numbers(field.label, field.text[land.end() if land else 0 :])
        return None

    def _attack_and_grapple(self, field: Field) -> None:
        parts = split(field.text, "/")
        if len(parts) < 2:
            return self._fail(field)
        self._single("bab", field, parts[0])
        if not all(re.fullmatch(SIGNED, further) for further in parts[1:-1]):
            self._fail(field)
        return self._single("grapple", field, parts[-1])

    def _defense(self, field: Field) -> None:
        bare, remarks = unbracket(field.text)
        self._single(field.key, field, bare)
        for remark in remarks:
            for part in split(remark, "[,;]"):
                if other := re.fullmatch(r"(touch|flat[ -]?footed):? (-?\d{1,3})", part, re.I):
                    key = "touch" if other[1].lower() == "touch" else "flat-footed"
                    self._keep(key, int(other[2]), field)
                else:
                    self._breakdown(part)

    def _breakdown(self, text: str) -> None:
        for part in split(text, rf"[,;]| (?={SIGNED} ?[a-z\[])"):
            bonus = re.search(SIGNED, part) if len(re.findall(r"\d+", part)) == 1 else None
            words = re.sub(r"\d", " ", part.lower())
            key = _defense_source(words)
            if bonus and key:
                self.found[key] = (self.found.get(key) or 0) + number(bonus[0])
            elif not is_nothing(part) and not (bonus and _OTHER_DEFENSES.search(words)):
                self.report.unread.append(
                    f"{quoted(part)} in the Defense breakdown was not understood."
                )


def _defense_source(part: str) -> str | None:
    if re.search(r"\bnat(?:ural)?\b", part):
        return "natural"
    if re.search(r"\bclass\b", part):
        return "class"
    return "armor" if _ARMOR.search(part) else None
