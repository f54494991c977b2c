from playwright.sync_api import expect

from rules.models import Equipment
from rules.stock import editor_group
from tests.factories.accounts import UserFactory


def test_an_editor_reprices_retires_and_imports_under_the_security_policy(desktop, stock, tmp_path):
    editor = UserFactory(is_staff=True)
    editor.groups.add(editor_group())
    page = desktop(editor, "/admin/rules/equipment/")
    page.get_by_role("link", name="Longsword").click()
    page.get_by_label("Price:").fill("25")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("row", name="Pistol").get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option("retire")
    page.get_by_role("button", name="Go").click()
    expect(page.get_by_role("row", name="Pistol")).to_contain_text("Retired")

    (tmp_path / "gear.csv").write_text("name;price\nRope;12,5")
    page.get_by_role("link", name="Import").click()
    page.get_by_label("File:").set_input_files(tmp_path / "gear.csv")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Apply these changes").click()
    expect(page.get_by_role("row", name="Rope")).to_contain_text("12.5")
    page.get_by_role("link", name="Rope").click()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("row", name="Price 10 12.5")).to_be_visible()
    assert Equipment.objects.get(name="Longsword").price == 25
