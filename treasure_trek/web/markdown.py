"""People's notes as safe HTML."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

# An image would be a request to another host.
_PARSER = MarkdownIt("js-default", {"breaks": True}).disable("image")
_CLEANER = nh3.Cleaner(link_rel="noopener noreferrer nofollow")


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # Notes sit under the page's own title and a section's heading.
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    return Markup(_CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {})))
