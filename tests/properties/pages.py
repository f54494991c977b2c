"""Opening every page of a campaign, whatever state it has got into."""

from django.urls import get_resolver, reverse

from adventures.models import Handout, Place, Section
from characters.models import Character, Item
from maps.models import Map
from play.models import GameSession


def assert_every_page_renders(game):
    table, opened = game.table, set()
    for person in (table.referee, table.anna):
        for name, path in _pages(game):
            status = person.client.get(path).status_code
            assert status in (200, 302, 403, 404, 405), path
            opened |= {name} if status == 200 else set()
    assert opened >= {"sheet", "gear", "magic", "party", "fight", "referee_screen", "history"}


def _pages(game):
    scope = game.scope
    characters = scope.rows(Character)[:8]
    values = {
        (): [{}],
        ("character_id",): [{"character_id": each.id} for each in characters],
        ("number",): [{"number": each.number} for each in scope.rows(GameSession)],
        ("item_id",): [{"item_id": each.id} for each in scope.rows(Item)[-3:]],
    }
    for model in (Place, Section, Handout, Map):
        name = f"{model._meta.model_name}_id"
        values[name,] = [{name: each.id} for each in scope.rows(model)[-2:]]
    routes = get_resolver().reverse_dict
    for name in sorted(key for key in routes if isinstance(key, str)):
        [(_, parameters)] = routes[name][0]
        if parameters[:1] == ["campaign_id"]:
            found = values.get(tuple(parameters[1:]), ())
            paths = [reverse(name, kwargs={"campaign_id": scope.campaign.id, **f}) for f in found]
            if paths and game.table.referee.client.get(paths[0]).status_code != 405:
                yield from ((name, path) for path in paths)
