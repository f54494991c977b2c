import logging

import pytest
from django.contrib.auth.models import Group

from rules.models import Equipment, Kit, Monster, Spell
from rules.stock import editor_group
from tests.factories.accounts import UserFactory
from tests.factories.campaigns import MembershipFactory
from tests.safety.world import Visitor, World


@pytest.fixture
def world(stock):
    """With visitors from outside the campaign too."""
    world = World()
    editor, admin = UserFactory(is_staff=True), UserFactory(is_staff=True, is_superuser=True)
    editor.groups.add(editor_group())
    outsider = MembershipFactory(role="referee").user
    for name, user in {"outsider": outsider, "editor": editor, "admin": admin}.items():
        world.visitors[name] = Visitor.logged_in(user)
    for model in (Equipment, Kit, Spell, Monster, Group):
        world.values[f"site_{model._meta.model_name}"] = model.objects.earliest("id").id
    # Django would log each refusal, and pytest keep it.
    logging.disable(logging.WARNING)
    yield world
    logging.disable(logging.NOTSET)
