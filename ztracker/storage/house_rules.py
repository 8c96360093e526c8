"""The file that shares a set of house rules."""

from ztracker import plugins
from ztracker.core.engine.interface import RuleSet
from ztracker.core.fight import house_rules
from ztracker.core.model.errors import Refusal
from ztracker.core.model.house_rules import HouseRules
from ztracker.core.model.library import Weapon
from ztracker.storage import codec
from ztracker.storage.codec import Json


def check_traits(rules: RuleSet, weapon: Weapon) -> None:
    known = rules.weapon_traits
    for trait in weapon.traits.difference(known):
        # One that was copied from another rule set's library does no harm.
        if not any(trait in other.weapon_traits for other in plugins.all_rule_sets()):
            raise Refusal(f"a trait is one of {', '.join(known)}; not '{trait}'.")


def read(text: str, path: str, rules: RuleSet) -> HouseRules:
    def playable(weapon: Weapon) -> Weapon:
        check_traits(rules, weapon)
        house_rules.check_damage(weapon.damage)
        return weapon

    try:
        own = house_rules.checked(codec.structure(codec.parse(text.encode()), HouseRules), rules)
        house_rules.check_each("weapons", own.weapons, playable)
    except Refusal as refusal:
        raise Refusal(f"{path} cannot be read: {as_sentence(refusal)}") from None
    return own


def as_sentence(refusal: Refusal) -> str:
    text = str(refusal)
    return text if text.endswith((".", "?")) else f"{text}."


def as_text(data: Json) -> bytes:
    """With one entry to a line, and one row of a table, for a person to edit."""

    def entry(item: Json) -> str:
        if "rows" not in item:
            return f"    {codec.compact(item)}"
        rows = ",\n".join(f"      {codec.compact(row)}" for row in item["rows"])
        return f'    {{"name": {codec.compact(item["name"])}, "rows": [\n{rows}\n    ]}}'

    def section(value: object) -> str:
        if isinstance(value, list | tuple):
            return "[\n" + ",\n".join(map(entry, value)) + "\n  ]"
        return codec.compact(value)

    sections = (f'  "{name}": {section(value)}' for name, value in data.items())
    return ("{\n" + ",\n".join(sections) + "\n}\n").encode()
