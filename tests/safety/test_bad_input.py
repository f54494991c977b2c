"""No value in any field or address causes a fault, and a refused one changes nothing."""

from dataclasses import replace
from itertools import combinations, cycle

import pytest
from django.http import QueryDict

from campaigns.write.rolling import FIELD_PREFIX, Dice
from tests.safety.routes import ROUTES
from tests.safety.walking import describe, scene_for, succeeded

# Past every limit on text, and the second past the longest number that Python will read.
TOO_LONG, DIGITS = "x" * 30_000, "9" * 5_000
BAD = [
    "a\0b",
    "9" * 30,
    "",
    TOO_LONG,
    "-1",
    "NaN",
    "\ud800",
    "1e999",
    "2147483648",
    "²",
    DIGITS,
    "0",
]
BAD_JSON = [None, True, -1, 10**30, 1.5, float("nan"), [], {"a": []}]
BAD_IN_AN_ADDRESS = ["9" * 30, "9" * 18, "0", "%00", "%ED%A0%80", "%C2%B2", DIGITS]
# Django reads it before any view does, and the test client is spared that check.
DJANGOS_OWN = {"csrfmiddlewaretoken"}
# The same few lines read these for every action, which then succeeds and draws a whole page.
IN_EVERY_FORM = ("back", "key", "moment")


@pytest.fixture
def names_read(monkeypatch):
    """The fields that a request's code looks for, so that the list of routes need not name them."""
    names = set()

    def watch(owner, method, prefix=""):
        real = getattr(owner, method)

        def watched(self, name, *rest, **options):
            if isinstance(name, str):
                names.add(prefix + name)
            return real(self, name, *rest, **options)

        monkeypatch.setattr(owner, method, watched)

    # Not its base class, in which Django also keeps the names of routes.
    for method in ("__getitem__", "_getlist"):
        watch(QueryDict, method)
    watch(Dice, "_take_typed", FIELD_PREFIX)
    return names


def fields_faults(world, names_read, values_for, routes=ROUTES, spared=tuple):
    for route in (each for each in routes if each.allowed):
        with scene_for(route, world) as scene:
            good, visitor = route.request(world), world.visitors[route.allowed[0]]
            names_read.clear()
            scene.send(good, visitor)
            names = {*names_read - set(spared()), *dict(good.fields)}
            for name in sorted(names - DJANGOS_OWN - route.files.keys()):
                for value in values_for():
                    page = route.page(world)
                    reply = scene.send(good.with_field(name, value), visitor, page=page, seek=value)
                    if fault := fault_in(reply, value):
                        yield f"{route}, {name}={value!r:.20}: {fault}"


def fault_in(reply, value):
    if reply.status_code >= 500:
        return describe(reply)
    if reply.changed and not succeeded(reply):
        return "refused, but changed something"
    return "kept it" if reply.kept else None


@pytest.mark.slow
def test_one_bad_value_in_each_field(world, names_read):
    """Of the fields that every form has, each route takes one in turn."""
    values, spared = cycle(BAD), cycle(combinations(IN_EVERY_FORM, len(IN_EVERY_FORM) - 1))
    ours = [route for route in ROUTES if "admin" not in route.name]
    faults = list(
        fields_faults(world, names_read, lambda: [next(values)], ours, lambda: next(spared))
    )
    assert not faults, "\n".join(faults)


@pytest.mark.long
@pytest.mark.parametrize("value", [*BAD, "x" * 10_000_000], ids=lambda value: f"{value!a:.8}")
def test_every_bad_value_in_every_field(world, names_read, value):
    faults = list(fields_faults(world, names_read, lambda: [value]))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("autocomplete", "term", "a\0b"),
        ("rules_equipment_change", "_to_field", ""),
        ("rules_equipment_changelist", "_selected_action", "NaN"),
    ],
)
def test_a_tampered_field_of_the_admins_own_is_refused(world, name, field, value):
    route = [each for each in ROUTES if each.name == f"admin:{name}"][-1]
    request = route.request(world).with_field(field, value)
    assert request.send(world.visitors["admin"]).status_code == 400


@pytest.mark.parametrize(("length", "status"), [(7_998, 200), (7_999, 413)])
def test_an_overlong_search_in_the_admin_is_refused(world, length, status):
    route = next(each for each in ROUTES if each.name == "admin:rules_equipment_changelist")
    request = route.request(world).with_field("q", "x" * length)
    assert request.send(world.visitors["admin"]).status_code == status


@pytest.mark.slow
def test_every_wrong_type_in_every_field_of_the_api(world, names_read):
    api = [route for route in ROUTES if route.name.startswith("api-")]
    faults = list(fields_faults(world, names_read, lambda: [*BAD, *BAD_JSON], api))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "values",
    [BAD_IN_AN_ADDRESS[:1], pytest.param(BAD_IN_AN_ADDRESS[1:], marks=pytest.mark.long)],
    ids=["huge", "others"],
)
@pytest.mark.slow
def test_a_bad_id_in_an_address_is_not_found(world, values):
    faults = []
    for route in (each for each in ROUTES if each.allowed):
        with scene_for(route, world) as scene:
            for name in set(route.names(route.address)) - {"reset"}:
                # A map's patches are numbered from 0.
                for value in (each for each in values if (name, each) != ("patch", "0")):
                    request = route.request(world, **{name: value})
                    reply = scene.send(request, world.visitors[route.allowed[0]])
                    if reply.changed or not 300 <= reply.status_code < 500:
                        faults.append(f"{route}, {name}={value:.20}: {describe(reply)}")
    assert not faults, "\n".join(faults)


def test_a_bad_file_is_refused(world):
    faults = []
    for route in (each for each in ROUTES if each.files):
        with scene_for(route, world) as scene:
            good = route.request(world)
            [(name, content)] = good.files.items()
            for bad in (
                b"",
                b"\0" * 99,
                b"\xff\xfe\x00\xd8",
                b"PK\3\4",
                b"[" * 99_999,
                content[:3],
            ):
                reply = scene.send(
                    replace(good, files={name: bad}), world.visitors[route.allowed[0]]
                )
                if reply.changed or reply.status_code >= 500:
                    faults.append(f"{route}, {bad!r:.20}: {describe(reply)}")
    assert not faults, "\n".join(faults)
