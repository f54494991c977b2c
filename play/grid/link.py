from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from play.grid.scene import is_on_a_map


@panel("play/grid/link.html", cached=True)
def map_link(scope: CampaignScope) -> Context:
    """In the masthead, since a place in the bar would shift the others as it came and went."""
    return {"on_a_map": is_on_a_map(scope)}
