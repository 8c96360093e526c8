"""Skills, and the few that a zombie has."""

from collections.abc import Mapping

SKILLS = {
    skill: ability
    for ability, skills in {
        "str": "climb jump swim",
        "dex": "balance drive escape-artist hide move-silently pilot ride sleight-of-hand tumble",
        "con": "concentration",
        "int": "computer-use craft decipher-script demolitions disable-device forgery investigate "
        "knowledge navigate repair research search",
        "wis": "gamble listen profession sense-motive spot survival treat-injury",
        "cha": "bluff diplomacy disguise gather-information handle-animal intimidate perform",
    }.items()
    for skill in skills.split()
}
ZOMBIE_SKILLS = {
    "bluff": -4,
    "climb": -6,
    "escape-artist": -4,
    "listen": 0,
    "move-silently": -6,
    "search": -4,
    "spot": 0,
}
WHEN_HUNTING = ("climb", "move-silently", "search")
CLUMSY, CLUMSY_ABILITIES = -5, ("dex", "int", "cha")


def zombie_skill(name: str, modifiers: Mapping[str, int], wisdom_in_life: int) -> int:
    """Its bonus to a skill, or to a plain ability check."""
    ability = SKILLS.get(name, name)
    if name in ("listen", "spot"):
        return wisdom_in_life
    otherwise = CLUMSY if ability in CLUMSY_ABILITIES else 0
    return modifiers[ability] + ZOMBIE_SKILLS.get(name, otherwise)
