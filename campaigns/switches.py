"""A campaign's two-way settings. Each key is a field of `Campaign`."""

from rules.engine.house_rules import SWITCHES, Switch

# As with a house rule, `default` is what False means and `other` is what True means.
TABLE_SWITCHES = (
    Switch(
        "typed_dice",
        "Real dice",
        "The app rolls all of the players' dice.",
        "Players may roll real dice and type them in.",
    ),
    Switch(
        "choose_kind",
        "A new character's Kind",
        "Players must roll for their Kind.",
        "Players may choose their Kind or roll for it.",
    ),
)
SWITCH_BY_KEY = {switch.key: switch for switch in (*TABLE_SWITCHES, *SWITCHES)}
