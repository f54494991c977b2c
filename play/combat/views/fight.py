from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from markupsafe import Markup

from campaigns.homebrew.queries import monsters_for
from campaigns.log.panels import latest_lines
from campaigns.models import Entry
from campaigns.ordering import OrderForm
from campaigns.pages import (
    Page,
    Request,
    action_view,
    cached_page,
    cleaned,
    page,
    page_view,
    referee_action,
    referee_page,
    submit,
)
from campaigns.panels import Context
from campaigns.scope import CampaignScope, Missing
from characters.gear.actions.loadout import MoveItem
from characters.gear.forms import MoveForm
from characters.models import Character
from characters.queries import plays
from play.combat import forms, queries
from play.combat.actions import (
    encounters as encounter_actions,
    foes as foe_actions,
    morale as morale_actions,
    turns as turn_actions,
)
from play.combat.actions.attacks import Attack, Defend, DefendAgainst, DefendForAll, Reload
from play.combat.panels import (
    attacks_on_target,
    fight_progress,
    figures,
    public_order,
    reaction_form,
    turn_with_weapons,
)
from play.models import Encounter, FightStage, Foe, IncomingAttack, MonsterGroup
from play.paper.panels import paper_rolls
from play.rolls.forms import OddsForm, posted_switches
from play.screen.panels import desk, numbers
from play.sessions.queries import present
from rules.engine.money import parse_whole
from rules.forms import MonsterForm
from web.addresses import form_page, url

LOG_LINES = 5


@page_view
def fight(request: Request) -> HttpResponse:
    scope = request.scope
    if scope.is_referee and not queries.running_fight(scope):
        return page(request, "play/combat/preparation.html", preparation(scope))
    return _fight(request)


@cached_page
def _fight(request: Request) -> Page:
    scope = request.scope
    if not scope.is_referee:
        return Page("play/combat/for_players.html", _for_players(scope))
    context = _for_referee(scope, queries.require_fight(scope), request.GET.get("attack"))
    return Page("play/combat/running.html", context)


def _for_referee(scope: CampaignScope, running: Encounter, attack: str | None) -> Context:
    progress = fight_progress(scope, running)
    fighters = [turn.character for turn in progress["turns"] if turn.character]
    return {
        **progress,
        "fighters": fighters,
        "bystanders": [each for each in present(scope) if each not in fighters],
        "figures": {each: figures(scope, each) for each in fighters},
        "foes": queries.foes_by_group(scope, running),
        "effects": queries.foe_effects(scope, running),
        "desk": desk(scope, ""),
        "numbers": [numbers(scope, each) for each in fighters],
        "paper": {each: paper_rolls(scope, each, False) for each in fighters if each.paper_player},
        "reaction": reaction_form(scope, ""),
        "waiting_rows": waiting_rows(scope, progress["waiting"], attack),
        "log": latest_lines(scope, LOG_LINES),
    }


def _for_players(scope: CampaignScope) -> Context:
    running = queries.running_fight(scope)
    if running is None:
        return {"fight": None}
    mine = [each for each in present(scope) if plays(scope, each)]
    return {
        "fight": running,
        "order": public_order(scope, running, mine),
        "own": [turn_with_weapons(scope, character) for character in mine],
        "log": latest_lines(scope, LOG_LINES),
    }


def preparation(scope: CampaignScope) -> Context:
    prepared = queries.prepared_encounters(scope)
    ids = tuple(encounter.id for encounter in prepared)
    groups, hp = defaultdict(list), defaultdict(list)
    for group in scope.rows(MonsterGroup, encounter_id=ids) if ids else ():
        groups[group.encounter_id].append(group)
    for foe in scope.rows(Foe, encounter_id=ids) if ids else ():
        hp[foe.group_id].append(foe.hp)
    return {
        "fight": queries.running_fight(scope),
        "destinations": destinations(scope),
        "reactions": {each.id: reaction_form(scope, f"“{each.name[:70]}”") for each in prepared},
        "prepared": prepared,
        "names": [(each.id, each.name) for each in prepared],
        "groups": groups,
        "hp": hp,
        "bestiary": [(row.ref, f"{row.name} · {row.summary}") for row in monsters_for(scope)],
        "blank": MonsterGroup(),
    }


def destinations(scope: CampaignScope) -> list[tuple[int | str, str]]:
    """The encounters that monsters can be added to, the likeliest first."""
    fight, prepared = queries.running_fight(scope), queries.prepared_encounters(scope)
    running = [(fight.id, "The running fight")] if fight else []
    return [*running, ("", "A new encounter"), *((each.id, each.name) for each in prepared)]


@referee_page
def encounters(request: Request) -> HttpResponse:
    return page(request, "play/combat/preparation.html", preparation(request.scope))


@referee_page
def monsters(request: Request, group_id: int) -> HttpResponse:
    scope = request.scope
    group = scope.get(MonsterGroup, group_id)
    encounter = scope.get(Encounter, group.encounter_id)
    if encounter.stage == FightStage.ENDED:
        raise Missing("That fight is over.")
    foes = queries.foes_by_group(scope, encounter)[group.id]
    context = {"group": group, "encounter": encounter, "foes": foes}
    return page(request, "play/combat/monsters.html", context)


@referee_action
def add_monsters(request: Request) -> HttpResponseBase:
    data: dict[str, Any] = cleaned(forms.AddForm(request.POST))
    if not data["ref"]:
        data["columns"] = _typed_columns(request)
    if "count" not in request.POST:
        data["count"] = 1
    onward = to_its_encounter(request, data["encounter_id"])
    return submit(request, encounter_actions.AddMonsters(**data), to=onward)


def to_its_encounter(request: Request, encounter_id: int | None) -> Callable[[Entry], str]:
    def onward(entry: Entry) -> str:
        fight = queries.running_fight(request.scope)
        into = encounter_id or entry.created(Encounter)[0]
        name = "encounters" if fight and fight.id != into else "fight"
        return f"{url(name, entry.campaign_id)}?into={into}"

    return onward


def _typed_columns(request: Request, **fixed: str) -> dict[str, Any]:
    form = MonsterForm(request.POST.dict() | fixed)
    cleaned(form)
    return form.column_values()


@referee_action
def edit_monsters(request: Request, group_id: int) -> HttpResponseBase:
    group = request.scope.get(MonsterGroup, group_id)
    columns = _typed_columns(
        request, name=group.name, hp=group.hp, appearing=group.appearing, source=group.source
    )
    return submit(
        request, foe_actions.EditMonsters(group_id, columns), to=url("fight", group.campaign_id)
    )


@referee_action
def remove_monsters(request: Request, group_id: int) -> HttpResponseBase:
    return submit(request, foe_actions.RemoveMonsters(group_id))


@referee_action
def rename_encounter(request: Request, encounter_id: int) -> HttpResponseBase:
    return submit(
        request, encounter_actions.RenameEncounter(encounter_id, request.POST.get("name", ""))
    )


@referee_action
def order_encounters(request: Request) -> HttpResponseBase:
    return submit(request, encounter_actions.OrderEncounters(**cleaned(OrderForm(request.POST))))


@referee_action
def discard_encounter(request: Request, encounter_id: int) -> HttpResponseBase:
    return submit(request, encounter_actions.DiscardEncounter(encounter_id))


@referee_action
def start_fight(request: Request, encounter_id: int) -> HttpResponseBase:
    action = encounter_actions.StartFight(encounter_id, **cleaned(forms.StartForm(request.POST)))
    return submit(request, action, to=url("fight", request.scope.campaign.id))


@referee_action
def end_fight(request: Request) -> HttpResponseBase:
    """The Fight tab has nothing left to show, and play goes on from the Screen."""
    campaign_id = request.scope.campaign.id
    is_on_the_tab = form_page(request) == url("fight", campaign_id)
    to = url("referee_screen", campaign_id) if is_on_the_tab else None
    return submit(request, encounter_actions.EndFight(), to=to)


@action_view
def attack(request: Request, character_id: int) -> HttpResponseBase:
    data = cleaned(forms.AttackForm(request.POST))
    item, _, thrown = data.pop("way").partition("-")
    item_id = int(item) if item.isdigit() else None
    action = Attack(
        character_id, item_id, thrown=bool(thrown), switches=posted_switches(request.POST), **data
    )
    return submit(request, action)


@action_view
def reload(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, Reload(character_id, item_id))


@action_view
def pick_up(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, MoveItem(character_id, item_id, **cleaned(MoveForm(request.POST))))


@action_view
def defend(request: Request, character_id: int, attack_id: int) -> HttpResponseBase:
    return submit(request, Defend(character_id, attack_id, posted_switches(request.POST)))


@action_view
def defend_against(request: Request, character_id: int) -> HttpResponseBase:
    data = cleaned(forms.DefenceForm(request.POST))
    return submit(
        request, DefendAgainst(character_id, switches=posted_switches(request.POST), **data)
    )


@action_view
def declare(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.Declare(character_id, request.POST.get("text", "")))


@action_view
def adapt(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.Adapt(character_id, **cleaned(OddsForm(request.POST))))


@action_view
def move(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.Move(character_id))


@action_view
def end_turn(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.EndTurn(character_id))


@referee_action
def monsters_attack(request: Request, group_id: int) -> HttpResponseBase:
    """A button names one target. Without one, the ticked boxes do, or else everyone is."""
    picked = request.POST.getlist("target") or request.POST.getlist("among")
    targets = tuple(parse_whole(each) for each in picked)
    return submit(
        request,
        foe_actions.MonstersAttack(group_id, targets, **cleaned(forms.AssaultForm(request.POST))),
    )


@referee_action
def change_attack(request: Request, attack_id: int) -> HttpResponseBase:
    return submit(
        request, foe_actions.ChangeAttack(attack_id, **cleaned(forms.NumbersForm(request.POST)))
    )


@referee_action
def call_off(request: Request) -> HttpResponseBase:
    return submit(request, foe_actions.CallOffAttacks(**cleaned(forms.CallOffForm(request.POST))))


@referee_action
def defend_for_all(request: Request) -> HttpResponseBase:
    return submit(request, DefendForAll())


@referee_action
def hurt_foe(request: Request, foe_id: int) -> HttpResponseBase:
    return submit(request, foe_actions.HurtFoe(foe_id, **cleaned(forms.WoundForm(request.POST))))


@referee_action
def set_foe_hp(request: Request, foe_id: int) -> HttpResponseBase:
    return submit(request, foe_actions.SetFoeHP(foe_id, **cleaned(forms.FoeHPForm(request.POST))))


@referee_action
def set_morale(request: Request) -> HttpResponseBase:
    return submit(request, foe_actions.SetMorale(**cleaned(forms.MoraleForm(request.POST))))


@referee_action
def roll_morale(request: Request, combatant_id: int) -> HttpResponseBase:
    return submit(request, morale_actions.RollMorale(combatant_id))


@referee_action
def roll_reaction(request: Request) -> HttpResponseBase:
    return submit(request, morale_actions.RollReaction(**cleaned(forms.ReactionForm(request.POST))))


@referee_action
def add_foe_condition(request: Request, foe_id: int) -> HttpResponseBase:
    return submit(
        request, foe_actions.AddFoeCondition(foe_id, **cleaned(forms.ConditionForm(request.POST)))
    )


@referee_action
def remove_foe_effect(request: Request, effect_id: int) -> HttpResponseBase:
    return submit(request, foe_actions.RemoveFoeEffect(effect_id))


@referee_action
def close_declarations(request: Request) -> HttpResponseBase:
    return submit(request, turn_actions.CloseDeclarations())


@referee_action
def pass_turn(request: Request, combatant_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.PassTurn(combatant_id))


@referee_action
def next_round(request: Request) -> HttpResponseBase:
    return submit(request, turn_actions.NextRound())


@referee_action
def fight_options(request: Request) -> HttpResponseBase:
    return submit(request, turn_actions.SetFightOptions(**cleaned(forms.OptionsForm(request.POST))))


@referee_action
def reorder(request: Request, combatant_id: int) -> HttpResponseBase:
    return submit(
        request, turn_actions.Reorder(combatant_id, sooner=request.POST.get("way") == "sooner")
    )


@referee_action
def declare_for(request: Request, combatant_id: int) -> HttpResponseBase:
    return submit(
        request, turn_actions.DeclareForMonsters(combatant_id, request.POST.get("text", ""))
    )


@referee_action
def join_fight(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.JoinFight(character_id))


@referee_action
def leave_fight(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, turn_actions.LeaveFight(character_id))


def waiting_rows(
    scope: CampaignScope, waiting: Sequence[IncomingAttack], asked_for: str | None
) -> Markup:
    """By target, so one defence redraws only its own. `asked_for` is the id of one to open."""
    chosen = {each.character_id: each.id for each in waiting if str(each.id) == asked_for}
    targets = [scope.get(Character, pk) for pk in sorted({each.character_id for each in waiting})]
    alone = len(waiting) == 1
    return Markup(
        "".join(attacks_on_target(scope, each, chosen.get(each.id), alone) for each in targets)
    )
