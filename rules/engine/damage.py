"""What armor leaves of a physical hit."""

from rules.engine.explained import Explained, Part, add_up, at_least


def damage_through(armor: Explained, damage: int) -> Explained:
    stopped = (Part(part.label, -part.amount, part.rule) for part in armor.parts)
    return at_least(add_up((Part("dealt", damage, "armor"), *stopped)), 0, "armor")
