"""How much room a valuable takes, where nobody has said."""

import re

# In quarters.
TRINKET, ORDINARY, BULKY = 1, 4, 12
_TRINKETS = re.compile(
    r"\b(?:gem|jewel|(?:blood|gem|moon|sun)?stone|agate|amber|amethyst|aquamarine|beryl|carnelian"
    r"|citrine|diamond|emerald|garnet|jade|jasper|onyx|peridot|quartz|spinel|tourmaline|zircon"
    r"|opal|pearl|rub(?:y|ie)|sapphire|topaz|turquoise|amulet|anklet|bead|bracelet|brooch|chain"
    r"|earring|key|locket|medallion|necklace|pendant|pin|ring|seal|signet|torc)(?:e?s)?$",
    re.I,
)
_BULKY = re.compile(
    r"\b(?:barrel|carpet|cask|chest|keg|painting|rug|statue|tapestr(?:y|ie)|throne|urn)s?$", re.I
)
_AFTER_THE_NOUN = re.compile(r"\s+(?:of|with|set|in|on|from)\s.*|\s*[,(].*", re.I)


def usual_size(name: str) -> int:
    """By the noun, so that a jade statue is a statue and a ring of gold is a ring."""
    noun = _AFTER_THE_NOUN.sub("", name)
    return TRINKET if _TRINKETS.search(noun) else BULKY if _BULKY.search(noun) else ORDINARY
