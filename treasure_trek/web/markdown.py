"""People's notes as safe HTML."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from nh3 import Cleaner


@cache
def _tools() -> tuple["MarkdownIt", "Cleaner"]:
    """Loaded on first use, since few pages show notes."""
    from markdown_it import MarkdownIt
    from nh3 import Cleaner

    # An image would be a request to another host.
    parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
    return parser, Cleaner(link_rel="noopener noreferrer nofollow")


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    parser, cleaner = _tools()
    tokens = parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # Notes sit under the page's own title and a section's heading.
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
    return Markup(cleaner.clean(parser.renderer.render(tokens, parser.options, {})))
