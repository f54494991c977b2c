"""The app's own kits. A row's name makes its key, so never rename one."""

from typing import Any


def _kit(name: str, description: str, contents: str) -> dict[str, Any]:
    return {"name": name, "description": description, "contents": contents.replace(", ", "\n")}


KITS = (
    _kit(
        "Delver",
        "A little of everything: light, armor, food and rope.",
        "Torch, Hatchet, Dagger, Poor Dagger, Torch, Leather, Tinderbox, Backpack, Rations, "
        "Waterskin, Torch ×2, Rope, Large Sack, Shield, Iron Spikes",
    ),
    _kit(
        "Guard",
        "The best armor first, for the front rank.",
        "Torch, Longsword, Hatchet, Dagger, Poor Dagger, Plate Mail, Chainmail, Leather, "
        "Poor Leather, Shield, Torch, Tinderbox, Backpack, Rations, Waterskin, Torch, Helmet",
    ),
    _kit(
        "Pilgrim",
        "A Holy Symbol and no blade, for a Cleric or one who means to be.",
        "Torch, Mace, Poor Mace, Holy Symbol, Chainmail, Leather, Torch, Tinderbox, Backpack, "
        "Rations, Waterskin, Torch, Shield, Holy Water",
    ),
    _kit(
        "Scout",
        "Quiet armor, a sling and tools for locks and traps.",
        "Torch, Dagger, Poor Dagger, Thieves' Tools, Leather, Torch, Tinderbox, Sling, Backpack, "
        "Rations, Waterskin, Torch, Rope, Grappling Hook",
    ),
)
