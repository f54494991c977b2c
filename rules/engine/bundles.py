"""Using up, splitting and merging bundles. None of these makes room or gold out of nothing."""

from dataclasses import replace

from rules.engine.gear import Item, Place
from rules.engine.refusal import Refusal


def count_after_using(item: Item, used: int = 1) -> int:
    """What is left; at 0 the item is gone."""
    if not 1 <= used <= item.count:
        allowed = "1" if item.count == 1 else f"from 1 to {item.count}"
        raise Refusal(f"You have {item.count} of {item.name}. Use {allowed}.", "count")
    return item.count - used


def split(item: Item, count: int) -> tuple[Item, Item]:
    """The bundle that is left, and a new one of `count`, which needs a place of its own."""
    if item.count < 2:
        raise Refusal(f"There is only one of {item.name}, so it cannot be split. Move it whole.")
    if not 1 <= count < item.count:
        raise Refusal(
            f"This bundle holds {item.count}. Split off from 1 to {item.count - 1}.", "count"
        )
    return replace(item, count=item.count - count), replace(item, id=0, count=count)


def why_no_merge(source: Item, target: Item) -> str | None:
    if source.id == target.id:
        return "A bundle cannot be merged with itself. Pick another of the same kind."
    if _likeness(source) != _likeness(target):
        return (
            f"{source.full_name} and {target.full_name} are not alike. "
            "Only bundles of the same thing, at the same price, can be merged."
        )
    if target.count >= target.bundle:
        return f"{target.full_name} is a full bundle already. Merge into one that has room."
    return None


def merge(source: Item, target: Item) -> tuple[Item | None, Item]:
    """Tops up `target`. Returns what is left of `source`, if anything, and the new `target`."""
    if reason := why_no_merge(source, target):
        raise Refusal(reason)
    moved = min(source.count, target.bundle - target.count)
    left = replace(source, count=source.count - moved) if moved < source.count else None
    return left, replace(target, count=target.count + moved)


def _likeness(item: Item) -> Item:
    return replace(item, id=0, count=1, place=Place.STASH, container_id=None)
