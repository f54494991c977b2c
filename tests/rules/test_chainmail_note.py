from importlib import import_module

from django.apps import apps
from django.test import Client

from rules.models import Equipment
from tests.factories.accounts import UserFactory

migration = import_module("rules.migrations.0006_chainmail_note")


def test_only_the_admin_reads_that_chainmails_price_may_be_a_misprint(table, stock):
    admin = Client()
    admin.force_login(UserFactory(is_staff=True, is_superuser=True))
    for name, noted in (("Chainmail", True), ("Leather", False)):
        address = f"/admin/rules/equipment/{Equipment.objects.get(name=name).id}/change/"
        assert ("misprint" in admin.get(address).text) == noted
    shop = table.anna.get("shop", table.brannoc.id, shelf="Armor").text
    assert ("Chainmail" in shop, "misprint" in shop) == (True, False)


def test_an_upgrade_takes_the_note_out_and_keeps_the_sites_own(stock):
    Equipment.objects.filter(name="Chainmail").update(notes=f"{migration.NOTE} It jingles.")
    migration.take_the_note_out(apps, None)
    assert Equipment.objects.get(name="Chainmail").notes == "It jingles."
