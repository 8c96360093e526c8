"""Making creatures, and reading and writing their figures."""

from attrs import evolve

from ztracker.core.d20 import arms, health, rot, template
from ztracker.core.d20.creature import Creature, Scene, Table
from ztracker.core.d20.effects import ability_shift, effect_on
from ztracker.core.d20.sheet import CALLED_HP, DEFENSES, SIZES, Form, Sheet, modifier
from ztracker.core.d20.skills import SKILLS
from ztracker.core.durations import DAY, read_duration, span
from ztracker.core.errors import Refusal
from ztracker.core.library import Armor, Kind
from ztracker.core.stats import ABILITIES, YES_NO, Stat, Value, by_name

FORMS: dict[str, Form] = {"living": "living", "zombie": "zombie", "undead": "undead"}
TRAITS = {
    "combat-reflexes": "Combat Reflexes",
    "spitzer-pierces": "DR pierced by rifle and AP rounds",
}
ONLY_ZOMBIES = ("head-now", "head-hp", "head-def", "misc", "age", "head", "pace")
STATS = by_name(
    Stat("hp", "maximum hit points", 1, 9999),
    Stat("hp-now", "hit points now", health.DEAD_AT, 9999),
    Stat("head-hp", "head's maximum hit points", 1, 9999),
    Stat("head-now", "head's hit points now", 0, 9999),
    Stat("def", "Defense"),
    Stat("head-def", "head Defense"),
    Stat("touch", "touch Defense"),
    Stat("flat-footed", "flat-footed Defense"),
    *(Stat(name, label, 0, 99) for name, label in ABILITIES.items()),
    Stat("level", "level", 1, 999),
    Stat("init-bonus", "initiative bonus"),
    Stat("bab", "base attack bonus", 0, 99),
    Stat("melee", "melee attack bonus"),
    Stat("ranged", "ranged attack bonus"),
    Stat("grapple", "grapple bonus"),
    Stat("fort", "Fortitude save"),
    Stat("ref", "Reflex save"),
    Stat("will", "Will save"),
    Stat("resist", "bonus against the virus", 0),
    Stat("class", "class bonus to Defense", 0),
    Stat("armor", "armor bonus", 0),
    Stat("max-dex", "most Dex bonus in armor", 0),
    Stat("natural", "natural armor", 0),
    Stat("helmet", "helmet bonus", 0),
    Stat("misc", "other bonus to head Defense"),
    Stat("dr", "damage reduction", 0),
    Stat("mas", "massive damage threshold", 1),
    Stat("speed", "speed in life, in feet", 0),
    Stat("size", "size", choices=tuple(SIZES)),
    Stat("form", "living, zombie or other undead", choices=tuple(FORMS)),
    Stat("head", "head rule", choices=("split", "called")),
    Stat("pace", "pace", choices=("slow", "fast")),
    Stat("age", "time since it rose", free=True),
    *(Stat(name, label, choices=YES_NO) for name, label in TRAITS.items()),
    *(Stat(name, f"{name} bonus") for name in SKILLS),
)


def create(table: Table, id: int, name: str, kind: Kind) -> Creature:
    form = FORMS[str(STATS["form"].read(kind.form))]
    figures = {stat: value for stat, value in kind.figures.items() if not isinstance(value, str)}
    if form != "living":
        figures = {"con": None} | figures
    words = kind.figures
    sheet = Sheet(
        entered=figures,
        size=str(words.get("size", "medium")),
        form=form,
        called=form == "zombie" and words.get("head") == "called",
        fast=words.get("pace") == "fast",
        traits=frozenset(trait for trait in TRAITS if words.get(trait) == "yes"),
    )
    if form == "zombie":
        sheet = template.by_the_settings(table, evolve(sheet, entered=figures | {"fort": None}))
    who = Creature(id, name, kind.side, undead=form != "living", sheet=sheet)
    who.rose = table.campaign.clock
    if form == "zombie" and (age := words.get("age")):
        set_figure(table, who, "age", age)
    rot.decay(table, who)
    if rot.inert(who):
        who.state = "down"
    return who


def in_form(kind: Kind, form: Value | None) -> Kind:
    """Its figures stay as in life: setting the form is what applies the template."""
    return evolve(kind, side="zombie", letter="Z") if form == "zombie" else kind


def as_kind(who: Creature) -> Kind:
    sheet = who.sheet
    figures: dict[str, Value | None] = {**sheet.entered, "size": sheet.size}
    figures |= dict.fromkeys(sorted(sheet.traits), "yes")
    if sheet.called:
        figures["head"] = "called"
    if sheet.fast:
        figures["pace"] = "fast"
    if sheet.rot:
        figures["age"] = f"{sheet.rot // rot.POINTS * rot.PERIOD // DAY}d"
    for name, value in figures.items():
        if value is not None:
            STATS[name].read(str(value))  # or the bestiary could not be read back
    return Kind(who.name, figures, sheet.form)


def figure(scene: Scene, who: Creature, stat: str) -> Value | None:
    sheet = who.sheet
    if not _applies(sheet, stat):
        return None
    match stat:
        case "hp-now":
            return who.hp
        case "head-now":
            return who.head_hp
        case "size":
            return sheet.size
        case "form":
            return sheet.form
        case "head":
            return "called" if sheet.called else "split"
        case "pace":
            return "fast" if sheet.fast or scene.campaign.settings["method"] == 3 else "slow"
        case "age":
            return span(scene.campaign.clock - who.rose)
        case _ if stat in TRAITS:
            return YES_NO[stat in sheet.traits]
    return sheet.figure(stat)


def _applies(sheet: Sheet, stat: str) -> bool:
    if sheet.form != "zombie":
        return stat not in ONLY_ZOMBIES and (sheet.form == "living" or stat not in ("con", "mas"))
    return stat not in ("con", "fort", "mas", *(("head-hp", "head-now") if sheet.called else ()))


def set_figure(table: Table, who: Creature, stat: str, value: Value) -> None:
    sheet = who.sheet
    if not _applies(sheet, stat):
        raise Refusal(f"{who.name} has no {STATS[stat].label}.")
    match stat:
        case "hp-now":
            most = sheet.now.max_hp
            who.wounds = most - _within(
                who, int(value), health.DEAD_AT if sheet.living else 0, most
            )
        case "head-now":
            most = sheet.now.max_head_hp
            who.head_wounds = most - _within(who, int(value), 0, most)
        case "size":
            if value != sheet.size and (who.hold or who.id in table.holders):
                table.protest(f"{who.name} is in a grapple, where size decides who has room.")
            who.sheet = evolve(sheet, size=str(value))
        case "form":
            _change_form(table, who, str(value))
        case "head":
            hp = {"hp": CALLED_HP} if value == "called" and not sheet.called else {}
            who.sheet = evolve(sheet, called=value == "called", entered=sheet.entered | hp)
            who.head_wounds = 0
        case "pace":
            who.sheet = evolve(sheet, fast=value == "fast")
        case "age":
            who.rose = table.campaign.clock - read_duration(str(value), table.round_seconds)
            rot.decay(table, who)
        case _ if stat in TRAITS:
            traits = sheet.traits | {stat} if value == "yes" else sheet.traits - {stat}
            who.sheet = evolve(sheet, traits=traits)
        case _ if stat in ABILITIES:
            damage = {name: lost for name, lost in sheet.damage.items() if name != stat}
            who.sheet = evolve(sheet, damage=damage)
            _set_with_followers(who, stat, int(value) + sheet.rot)
        case "bab" | "def":
            _set_with_followers(who, stat, int(value) - sheet.drift(stat))
        case _:
            entered = sheet.entered | {stat: int(value) - sheet.drift(stat)}
            who.sheet = evolve(sheet, entered=entered)
            if stat in ("hp", "head-hp"):
                _spare(who, sheet)


def _set_with_followers(who: Creature, stat: str, value: int) -> None:
    """Entering a figure for the first time moves no total, since the totals had it in them."""
    old = who.sheet.entered.get(stat)
    if old is None:
        who.sheet = evolve(who.sheet, entered=who.sheet.entered | {stat: value})
        return
    who.sheet = who.sheet.with_followers(stat, value)
    change = modifier(value) - modifier(old) if stat in ABILITIES else value - old
    who.weapons = tuple(arms.reprint(weapon, stat, change) for weapon in who.weapons)


def _spare(who: Creature, old: Sheet) -> None:
    """Wounds outlast a change of maximum, but a lower one does not fell anybody."""
    now = who.sheet.now
    least = min(1, old.now.max_hp - who.wounds)
    who.wounds = min(who.wounds, now.max_hp - least)
    if who.head_wounds < old.now.max_head_hp:
        who.head_wounds = min(who.head_wounds, now.max_head_hp - 1)


def _within(who: Creature, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Refusal(f"That is from {least} to {most} for {who.name}; 'hp' sets the maximum.")
    return value


def _change_form(table: Table, who: Creature, form: str) -> None:
    if form == who.sheet.form:
        return
    if form != "zombie":
        raise Refusal(f"{who.name} can be made a zombie, but not {form}.")
    if who.state == "dead":
        raise Refusal(f"{who.name} is dead: 'rise' makes a zombie of a corpse.")
    who.infected, who.timers, who.conditions = False, {}, {}
    template.apply(table, who)


def wear(table: Table, who: Creature, armor: Armor) -> None:
    """Unlike setting a figure, this moves a Defense that was entered."""
    figures: dict[str, int | None] = dict(armor.figures)
    if who.sheet.form == "zombie" and "armor" in armor.figures:
        figures["armor"] = template.nonproficient(armor.figures["armor"])
    old, new = who.sheet, evolve(who.sheet, entered=who.sheet.entered | figures)
    for name in DEFENSES:
        if (entered := old.entered.get(name)) is not None:
            figures[name] = entered + new.by_the_book(name) - old.by_the_book(name)
    who.sheet = evolve(old, entered=old.entered | figures)
    table.tell("{} puts on the {}|Defense {}", who, armor.name, who.sheet.now.defense)


def initiative_bonus(who: Creature) -> int:
    shift = ability_shift(who, "dex")
    if who.sheet.form == "zombie":  # only a Dex penalty counts
        dex = who.sheet.modifiers["dex"]
        shift = min(0, dex + shift) - min(0, dex)
    return who.sheet.number("init-bonus") + shift + effect_on(who).initiative


def passes_for_living(who: Creature) -> bool:
    return False


def shift_dates(who: Creature, seconds: int) -> None:
    who.bites = tuple(evolve(bite, time=bite.time + seconds) for bite in who.bites)
    who.rose += seconds
    who.treated = who.carer = None


def settle(table: Table, who: Creature) -> None:
    rot.decay(table, who)
    if not who.sheet.living:
        who.wounds = min(who.wounds, who.sheet.now.max_hp)
        who.head_wounds = min(who.head_wounds, who.sheet.now.max_head_hp)
    health.assess(table, who)
