"""What must hold of any campaign. One that was edited by hand is checked against it."""

from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.core.roster import MOST_COMBATANTS, check_name
from ztracker.core.ruleset import RuleSet


def check(campaign: Campaign, rules: RuleSet) -> None:
    if campaign.settings.keys() != rules.settings.keys():
        raise Refusal(f"the settings must be just these: {', '.join(rules.settings)}")
    for name, value in campaign.settings.items():
        if rules.settings[name].stat.read(str(value)) != value:
            raise Refusal(f"the setting {name} cannot be {value!r}")
    if len(campaign.combatants) > MOST_COMBATANTS:
        raise Refusal(f"there are more than {MOST_COMBATANTS:,} combatants")
    everyone = {who.id: who for who in campaign.combatants}
    if len(everyone) < len(campaign.combatants):
        raise Refusal("two combatants share an id")
    if not all(0 < id <= campaign.last_id for id in everyone):
        raise Refusal("a combatant's id is not from 1 to last_id")
    if campaign.fight and campaign.fight.turn not in (None, *everyone):
        raise Refusal("the turn belongs to nobody in the campaign")
    names: set[str] = set()
    for who in campaign.combatants:
        check_name(who.name, names)
        names.add(who.name.casefold())
        _check_ties(who, everyone)


def _check_ties(who: Combatant, everyone: dict[int, Combatant]) -> None:
    if who.hold and (who.hold.victim not in everyone or who.hold.victim == who.id):
        raise Refusal(f"{who.name} holds somebody who is not in the campaign")
    for name, ending in who.conditions.items():
        if ending and ending.anchor not in everyone:
            raise Refusal(f"{who.name}'s {name} ends on the turn of nobody in the campaign")
