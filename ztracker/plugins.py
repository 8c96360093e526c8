"""The rule sets that are installed, each found by its entry point and loaded when first needed."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ztracker.core.engine.interface import RuleSet
from ztracker.core.engine.scene import Scene
from ztracker.core.model.campaign import Campaign
from ztracker.core.model.errors import Refusal

GROUP = "ztracker.rulesets"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """Those that ship with the tracker come first, so installing another changes no default."""
    found = sorted(
        entry_points(group=GROUP),
        key=lambda each: (not each.module.startswith(f"{GROUP}."), each.name),
    )
    if not found:
        raise Refusal("No rule set is installed. Install ztracker again, as its README says.")
    return {each.name: each for each in found}


def rule_set_names() -> list[str]:
    """The first is the default."""
    return list(_entry_points())


@cache
def rule_set(name: str) -> RuleSet:
    if name not in _entry_points():
        raise Refusal(f"The rules are {' or '.join(_entry_points())}; not '{name}'.")
    rules: RuleSet = _entry_points()[name].load()
    return rules


def all_rule_sets() -> list[RuleSet]:
    return [rule_set(name) for name in rule_set_names()]


def new_campaign(name: str, rules: str, seed: int) -> Campaign:
    settings = rule_set(rules).settings
    return Campaign(name, rules, seed, {key: each.default for key, each in settings.items()})


def scene_of(campaign: Campaign) -> Scene:
    return Scene(campaign, rule_set(campaign.rules))
