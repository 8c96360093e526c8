"""Cuts plain lines into labelled fields."""

import re
from collections.abc import Iterator

from attrs import frozen

from ztracker.statblocks.labels import FIGURES, LABEL, key_of
from ztracker.statblocks.layout import HEADED
from ztracker.statblocks.phrases import masked, trimmed

LOOSE = "loose"  # The key of text that has no label.
_OPENERS = {"cr", "hd", "hp", "def", "init-bonus"}


@frozen
class Field:
    key: str
    label: str
    text: str
    starts_line: bool = False

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def fields_of(line: str) -> list[Field]:
    line = line.replace("\t", " ")
    labels = list(_labels(line))
    if not _holds_statistics(line, labels):
        if heading := HEADED.match(line):
            return [Field("prose", trimmed(heading[0]), line[heading.end() :], starts_line=True)]
        return [Field(LOOSE, "", line, starts_line=True)]
    fields = []
    if lead := trimmed(line[: labels[0].start()]):
        fields.append(Field("lead", "", line[: labels[0].start()].strip(), starts_line=True))
    ends = [label.start() for label in labels[1:]] + [len(line)]
    for label, end in zip(labels, ends, strict=True):
        first = not lead and label is labels[0]
        name, text = trimmed(line[label.start() : label.end()]), trimmed(line[label.end() : end])
        fields += _without_strays(Field(key_of(label), name, text, first))
    return fields


def _holds_statistics(line: str, labels: list[re.Match[str]]) -> bool:
    """Tell statistics from prose that happens to mention "Will +2" or start with "Attacks"."""
    if not labels:
        return False
    keys = {key_of(label) for label in labels}
    if labels[0].start() > 0:
        return "cr" in keys or (len(keys) > 2 and bool(keys & _OPENERS))
    return True


def _labels(line: str) -> Iterator[re.Match[str]]:
    """The labels that really start a field, as opposed to the same words inside one."""
    mask = masked(line)
    has_semicolons = ";" in mask
    previous: re.Match[str] | None = None
    for label in LABEL.finditer(mask):
        if _starts_field(label, previous, has_semicolons):
            previous = label
            yield label


def _starts_field(label: re.Match[str], previous: re.Match[str] | None, semicolons: bool) -> bool:
    before = label.string[max(0, label.start() - 3) : label.start()].rstrip()[-1:]
    spelling = label["figure"] or label["text"] or ""
    key, colon = key_of(label), ":" in label[0]
    inside = key_of(previous) if previous else None
    everyday_word = key in {"name", "damage", "kind"} and spelling
    if everyday_word and not (colon or (before == "" and spelling.istitle())):
        return False
    if key == "dr" and not re.match(r"\d", label.string[label.end() : label.end() + 1]):
        return colon  # "Dr Vance" is a name.
    if previous is None:
        if before == "":
            return bool(colon or label["figure"] or not spelling.islower())
        return key == "cr" or (before in ":;,.)-" and (key in FIGURES or not spelling))
    if label.start() == previous.end() and inside != "group":
        return inside in FIGURES and colon
    if inside in FIGURES or inside in {"group", "kind"}:
        return bool(label["figure"]) or before in ";,." or not spelling.islower()
    if before == ";":
        return bool(colon or label["figure"] or not spelling.islower())
    if key == "dr" or spelling.islower() or not spelling:
        return False
    if colon or spelling.isupper() or key in {"attack", "full attack"}:
        return colon or inside in {"attack", "full attack"} or before in ",.)"
    if inside in {"attack", "full attack"}:
        return before in ",.)" and key != "touch"
    return before == "," and not semicolons and inside not in {"skills", "feats", "talents"}


def _without_strays(field: Field) -> list[Field]:
    """A figure ends at a semicolon; whatever follows it had a label that is not known."""
    if field.key not in FIGURES and field.key != "kind":
        return [field]
    cut = masked(field.text).find(";")
    if cut < 0:
        return [field]
    return [
        Field(field.key, field.label, trimmed(field.text[:cut]), field.starts_line),
        Field("stray", "", trimmed(field.text[cut:])),
    ]
