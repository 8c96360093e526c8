"""What one action changed: the fields and combatants that differ, before and after."""

import json
from itertools import zip_longest

from ztracker.core import consistency
from ztracker.core.campaign import Campaign
from ztracker.core.combatant import Combatant
from ztracker.core.errors import Refusal
from ztracker.storage import codec
from ztracker.storage.codec import Json, Writer


def between(old: Campaign, new: Campaign, writer: Writer) -> bytes:
    """As JSON, with null for what is absent on one side."""
    was, now = codec.header_of(old), codec.header_of(new)
    keys = [key for key in was | now if was.get(key) != now.get(key)]
    # Whoever is unchanged is the very same object, and nearly always in the same place.
    pairs = [(a, b) for a, b in zip_longest(old.combatants, new.combatants) if a is not b]
    before = {who.id: who for who, _ in pairs if who}
    after = {who.id: who for _, who in pairs if who}
    ids = [id for id in before | after if before.get(id) is not after.get(id)]

    def side(header: Json, everyone: dict[int, Combatant]) -> bytes:
        fields = codec.compact({key: header.get(key) for key in keys}).encode()
        lines = (
            b'"%d": %b' % (id, writer.line(everyone[id]) if id in everyone else b"null")
            for id in ids
        )
        return b'{"fields": %b, "combatants": {%b}}' % (fields, b", ".join(lines))

    return b'{"before": %b, "after": %b}' % (side(was, before), side(now, after))


def only_asks(change: Json) -> bool:
    """Whether it did nothing but open a question, or answer one and open the next."""
    return not change["after"]["combatants"] and change["after"]["fields"].keys() <= {"pending"}


def apply(campaign: Campaign, start: Json, end: Json, writer: Writer) -> Campaign:
    """From one side of a change to the other. Refuses if the campaign is not at the first."""
    header = json.loads(codec.compact(codec.header_of(campaign)))
    everyone = {who.id: who for who in campaign.combatants}
    leaving = {id: everyone.pop(int(id), None) for id in start["combatants"]}
    found = {
        "fields": {key: header.get(key) for key in start["fields"]},
        "combatants": {id: who and json.loads(writer.line(who)) for id, who in leaving.items()},
    }
    if found != start:
        raise Refusal("the save has been edited since")
    fields = {key: value for key, value in (header | end["fields"]).items() if value is not None}
    changed = codec.structure(fields, Campaign)
    for who in codec.combatants_from(campaign.rules, filter(None, end["combatants"].values())):
        everyone[who.id] = who
    changed.combatants = tuple([everyone[id] for id in sorted(everyone)])
    # An edit elsewhere in the save may have taken away someone whom this brings back a tie to.
    consistency.check_ties(changed)
    return changed
