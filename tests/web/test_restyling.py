import re

from tests.fixtures.server import CHECKOUT

# Such as `#page:has(.a) .b`, but not `#page:has(.a) { ... }`, which styles only #page.
THROUGH_THE_PAGE = re.compile(r"#page(?::not\()?:has\([^{]*\) +[^{) ][^{)]*[{:]")


def test_no_rule_makes_each_swap_restyle_the_whole_page():
    sheets = "".join(each.read_text() for each in (CHECKOUT / "static/css").rglob("*.css"))
    assert THROUGH_THE_PAGE.search("#page:has(> main.television) > .masthead { display: none; }")
    assert THROUGH_THE_PAGE.findall(sheets) == []
