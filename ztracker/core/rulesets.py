"""The rule sets that a campaign can be played under."""

from ztracker.core.campaign import Campaign
from ztracker.core.d20.rules import D20_RULES
from ztracker.core.island.rules import ISLAND_RULES
from ztracker.core.ruleset import RuleSet
from ztracker.core.scene import Scene

RULE_SETS: dict[str, RuleSet] = {"d20": D20_RULES, "island": ISLAND_RULES}


def new_campaign(name: str, rules: str, seed: int) -> Campaign:
    settings = RULE_SETS[rules].settings
    return Campaign(name, rules, seed, {key: each.default for key, each in settings.items()})


def scene_of(campaign: Campaign) -> Scene:
    return Scene(campaign, RULE_SETS[campaign.rules])
