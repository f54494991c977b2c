import re
from pathlib import Path

import pytest
from django import forms
from django.conf import settings
from django.template import engines
from django.urls import reverse

from web.addresses import route_of, url
from web.filters import icon, markdown


def render(source, **context):
    return engines["jinja2"].from_string(source).render(context)


@pytest.mark.parametrize(
    ("name", "args"),
    [("login", ()), ("reset_link", (7,)), ("reset_link", (12,)), ("reset_password", ("{0} é", 3))],
)
def test_url_agrees_with_reverse(name, args):
    assert url(name, *args) == reverse(name, args=args)


def test_only_a_short_address_has_its_route_kept():
    short, long = "/admin/x", "/admin/" + "x" * 60_000
    assert route_of(short) is route_of(short)
    assert route_of(long) is not route_of(long)


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("1200|money", "1,200"),
        ("6|size", "1 1/2"),
        ("-5|signed_percent", "−5%"),
        ("3|signed", "+3"),
        ("1|plural('torch', 'torches')", "1 torch"),
        ("2|plural('arrow')", "2 arrows"),
        ("{'data_a': '\"<', 'b': true, 'c': none, 'd': 0}|attrs", ' data-a="&#34;&lt;" b d="0"'),
    ],
)
def test_filters(expression, shown):
    assert render(f"{{{{ {expression} }}}}") == shown


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("![map](https://elsewhere.example/map.png)", "<img"),
        ("[run](javascript:alert(1))", "href"),
        ("<!--guard-->", "<!--"),
        ("| a |\n|--:|\n| 1 |", "style"),
        ("# Day one", "<h1"),
    ],
)
def test_markdown_leaves_out_what_a_page_must_not_hold(text, absent):
    assert absent not in markdown(text)


def test_markdown_keeps_emphasis_and_line_breaks():
    assert markdown("**Gold**\nand gems") == "<p><strong>Gold</strong><br>\nand gems</p>\n"


def test_every_icon_that_a_template_names_is_in_the_sprite():
    templates = Path(settings.ASSETS_DIR, "templates").rglob("*.html")
    sources = "".join(path.read_text(encoding="utf-8") for path in templates)
    assert all(icon(name) for name in set(re.findall(r'\bicon[(=]"([\w-]+)"', sources)))
    with pytest.raises(LookupError):
        icon("beholder")


def test_a_django_form_is_drawn_with_its_values_and_errors():
    class Sample(forms.Form):
        name = forms.CharField(max_length=3)
        password = forms.CharField(widget=forms.PasswordInput)
        kind = forms.ChoiceField(choices={"Stout": {1: "Dwarf"}, 2: "Elf"})
        tongues = forms.MultipleChoiceField(choices={1: "Urbane", 2: "Outcast"})
        alive = forms.BooleanField()

    form = Sample(
        {"name": "<b>x</b>", "password": "hush", "kind": "1", "tongues": ["2"], "alive": "on"}
    )
    html = render("{{ ui.fields(form) }}", form=form)
    assert 'value="&lt;b&gt;x&lt;/b&gt;" aria-invalid="true"' in html
    assert "at most 3 characters" in html
    assert "hush" not in html
    assert '<optgroup label="Stout"><option value="1" selected>' in html
    assert 'name="tongues" value="2" checked' in html
    assert 'name="alive" value="on" checked' in html
