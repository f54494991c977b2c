from rules.engine.mods import Part, add_up
from web.pages import _environment


def test_a_sum_marks_the_parts_that_a_ruling_decides():
    number = add_up([Part("base", 30, "kinds"), Part("banked", -5, "banked_exp")])
    base, banked, *_ = _environment().globals["ui"].sum(number).split("</span>")
    assert "ruling" not in base
    assert "(the app’s ruling)" in banked
