from jinja2 import Environment
from markupsafe import Markup

from treasure_trek.web.macros import remembering


def macro(body):
    source = "{% macro m(value) %}" + body + "{% endmacro %}"
    return remembering(Environment(autoescape=True).from_string(source).module.m)


def test_the_same_values_are_drawn_once():
    bold = macro("<b>{{ value }}</b>")
    assert bold("Zoë") is bold("Zoë")


def test_text_is_never_taken_for_the_markup_that_it_spells():
    show, first, named = macro("{{ value }}"), macro("{{ value[0] }}"), macro("{{ value.a }}")
    for given, shown in ((Markup("<i>"), "<i>"), ("<i>", "&lt;i&gt;"), (1, "1"), (True, "True")):
        assert show(given) == show(value=given) == first([given]) == named({"a": given}) == shown


def test_an_object_that_can_change_is_drawn_each_time():
    class Row:
        name = "Rope"

    row, name = Row(), macro("{{ value[0].name }}")
    assert name([row]) == "Rope"
    row.name = "Torch"
    assert name([row]) == "Torch"
