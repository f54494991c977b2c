"""Names for characters made at random."""

from random import Random

from rules.engine.origins import Kind

# The two halves of a given name, then of a family name.
_SYLLABLES: dict[str, tuple[str, str, str, str]] = {
    Kind.HUMAN: (
        "Ald Ber Cor Ed Hal Ys Mar Os Row Tam",
        "a en ith ric win ell da mund",
        "Ash Crow Fen Harrow Marl Rook Tarn Wick",
        "by cott field mere well worth",
    ),
    Kind.HALFLING: (
        "Bim Dod Fen Hob Lil Nib Pod Tib Wen",
        "a by kin let o sy",
        "Barley Clover Honey Kettle Moss Plum Thimble",
        "cheek crust patch pot toe whistle",
    ),
    Kind.DWARF: (
        "Brom Dag Gurn Hild Kol Orm Skar Thrud Ulv",
        "a ak dis grim ni rek",
        "Anvil Cinder Copper Flint Slag Slate Tin",
        "braid brow delver knuckle pick vein",
    ),
    Kind.ELF: (
        "Ael Cael Eir Ith Lir Nym Sae Thess Yll",
        "anwe ariel ien ith oran yra",
        "Dew Dusk Heron Mist Rain Sedge Willow",
        "bough fall glade song step veil",
    ),
}


def invent_name(kind: str, random: Random) -> str:
    return "{}{} {}{}".format(*(random.choice(part.split()) for part in _SYLLABLES[kind]))
