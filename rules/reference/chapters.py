"""The reference's pages, in reading order."""

from dataclasses import dataclass

from rules.engine.citations import RULINGS_PAGE


@dataclass(frozen=True, slots=True)
class Chapter:
    slug: str
    title: str
    icon: str
    blurb: str


# Each has its text in templates/rules/reference/chapters/.
TAUGHT = (
    Chapter("checks", "Checks", "dices", "Odds, Mods, the four statistics and saves."),
    Chapter("characters", "Characters", "user", "Kind, History, languages and alignment."),
    Chapter("carrying", "Carrying", "backpack", "Slots, hands, backpacks and mounts."),
    Chapter("equipment", "Equipment", "anvil", "Quality, wear, repairs and the price lists."),
    Chapter("combat", "Combat", "swords", "Who goes first, who gets hit, and who dies."),
    Chapter("levels", "Levels", "chevrons-up", "How treasure turns into EXP and HP."),
    Chapter("classes", "Classes", "shield", "Cleric, Fighter, Scholar and Thief."),
    Chapter("magic", "Magic", "wand-sparkles", "Casting, slots, study and prayer."),
)
SPELLS = Chapter("spells", "Spells", "scroll-text", "This site's Arcane and Divine lists.")
RULINGS = Chapter(RULINGS_PAGE, "Rulings", "scale", "The app's own answers, and the house rules.")
CHAPTERS = {chapter.slug: chapter for chapter in (*TAUGHT, SPELLS, RULINGS)}


def neighbours(chapter: Chapter) -> tuple[Chapter | None, Chapter | None]:
    """The chapters before and after."""
    order = [None, *CHAPTERS.values(), None]
    place = order.index(chapter)
    return order[place - 1], order[place + 1]
