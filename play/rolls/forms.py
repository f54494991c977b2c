import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.pages import Request
from characters.queries import party
from rules.engine.checks import parse_odds
from rules.engine.live_text import Call, read_call
from rules.fields import DiceField, HitDiceField, ParsedField, SpanField

_SWITCH_KEY = re.compile("[a-z_]{1,30}")


class OddsField(ParsedField):
    def parse(self, text: str) -> int:
        return parse_odds(text)


class OddsForm(forms.Form):
    base_odds = OddsField(required=False)
    # One of the chips, used when no other odds are typed.
    difficulty = OddsField(required=False)

    def clean(self) -> dict[str, Any]:
        chip = self.cleaned_data.pop("difficulty", None)
        if self.cleaned_data.get("base_odds") is None:
            self.cleaned_data["base_odds"] = chip
        return self.cleaned_data


class HitDiceForm(OddsForm):
    """For a roll against a monster that is in no encounter. Only whole Hit Dice bear on odds."""

    hit_dice = HitDiceField(required=False)

    def clean_hit_dice(self) -> int | None:
        hit_dice = self.cleaned_data["hit_dice"]
        return None if hit_dice is None else int(hit_dice)


def posted_switches(posted: QueryDict) -> dict[str, bool]:
    """A Mod that the form `offered` is on only if ticked. One left at `usual` is left out."""
    keys = filter(_SWITCH_KEY.fullmatch, posted.getlist("offered"))
    settings = {key: posted.get(f"switch-{key}") for key in keys}
    return {key: setting == "on" for key, setting in settings.items() if setting != "usual"}


class CheckForm(OddsForm):
    trial = forms.CharField(required=False)
    reason = forms.CharField(required=False)


class DiceForm(forms.Form):
    dice = forms.CharField(required=False)
    # A die that was tapped, which is rolled in place of whatever is typed.
    quick = forms.CharField(required=False)
    reason = forms.CharField(required=False)
    secret = forms.BooleanField(required=False)


class TrapField(ParsedField):
    def parse(self, text: str) -> Call:
        return read_call(text)


class CallForm(HitDiceForm):
    # A whole call in words, in place of the fields that it covers.
    trap = TrapField(required=False, error_messages={"required": "Type the roll, as shown."})
    trial = forms.CharField(required=False)
    character_ids = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "required": "Pick at least one character to roll.",
            "invalid_choice": "One of those characters is in another party, or no longer in play.",
        },
    )
    reason = forms.CharField(required=False)
    secret = forms.BooleanField(required=False)
    damage = DiceField(required=False)
    physical = forms.BooleanField(required=False)
    half_on_success = forms.BooleanField(required=False)
    condition = forms.CharField(required=False)
    condition_seconds = SpanField(required=False)

    def __init__(self, request: Request) -> None:
        super().__init__(request.POST)
        who = self.fields["character_ids"]
        assert isinstance(who, forms.ChoiceField)
        who.choices = [(each.id, each.name) for each in party(request.scope)]
        who.required = "everyone" not in request.POST
        self.fields["trap"].required = "trap" in request.POST

    def clean(self) -> dict[str, Any]:
        trap = super().clean().pop("trap", None)
        return self.cleaned_data | (asdict(trap) if trap else {})
