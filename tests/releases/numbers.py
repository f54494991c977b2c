"""What a campaign shows, without the ids that an import changes."""

import re

from tests.fixtures.server import submit


def _without_ids(value):
    if isinstance(value, list):
        return [_without_ids(each) for each in value]
    if isinstance(value, dict):
        kept = (name for name in value if name != "id" and not name.endswith("_id"))
        return {name: _without_ids(value[name]) for name in kept}
    return value


def numbers_shown(referee):
    """The address of a logged-in Referee's only campaign, and its numbers."""
    token = re.search(r"trek_[\w-]{20,}", submit(referee, "/accounts/tokens/", name="Numbers").text)

    def read(path):
        headers = {"Authorization": f"Bearer {token[0]}"}
        return referee.get(f"/api/v1/{path}", headers=headers).raise_for_status().json()

    [listed] = read("campaigns")
    campaign, address = read(f"campaigns/{listed['id']}"), f"/campaigns/{listed['id']}/"
    for character in campaign["characters"]:
        character |= read(f"characters/{character['id']}")
        sheet = referee.get(f"{address}characters/{character['id']}/").text
        character["on_sheet"] = dict(re.findall(r'id="(hp|gold)-now">([^<]+)', sheet))
        assert character["on_sheet"].keys() == {"hp", "gold"}
    log = read(f"campaigns/{listed['id']}/log?limit=100")["entries"]
    campaign["log"] = [[entry["text"], *entry["details"]] for entry in log]
    return address, _without_ids(campaign)


def only_as_in(expected, found):
    """Leaves out whatever a later release has added."""
    if isinstance(expected, dict):
        return {name: only_as_in(expected[name], found[name]) for name in expected}
    if isinstance(expected, list) and len(expected) == len(found):
        return [only_as_in(*pair) for pair in zip(expected, found, strict=True)]
    return found
