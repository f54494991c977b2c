import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.models import Equipment, TableEdit
from rules.stock import editor_group
from tests.factories.accounts import UserFactory
from tests.factories.spreadsheets import filled_in, upload

pytestmark = pytest.mark.usefixtures("stock")

LIST = "/admin/rules/equipment/"


@pytest.fixture
def editor(client):
    user = UserFactory(username="edda", is_staff=True)
    user.groups.add(editor_group())
    client.force_login(user)
    return client


@pytest.fixture
def admin(client):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def page_of(key, page="change"):
    return f"{LIST}{Equipment.objects.get(stock_key=key).pk}/{page}/"


def submit(client, address, **changes):
    return client.post(address, filled_in(client.get(address).context["adminform"].form, **changes))


def price_of(key):
    return Equipment.objects.get(stock_key=key).price


def test_an_edit_is_saved_and_its_history_has_old_and_new_values(editor):
    assert submit(editor, page_of("longsword"), price="25 GP", size="1½").status_code == 302
    sword = Equipment.objects.get(stock_key="longsword")
    assert (sword.price, sword.size) == (25, 6)
    history = editor.get(page_of("longsword", "history")).text
    assert "<td>Price</td><td>20</td><td>25</td>" in history
    assert "<td>Size</td><td>2</td><td>1 1/2</td>" in history
    assert "edda" in history


def test_saving_without_a_change_adds_no_history(editor):
    assert submit(editor, page_of("horse")).status_code == 302
    assert not TableEdit.objects.exists()


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        ("price", "-3", "cannot be negative"),
        ("price", "NaN", "not an amount of gold"),
        ("size", "1/3", "quarters"),
        ("size", "", "Type a Size"),
        ("damage", "1d", "not a dice roll"),
        ("damage", "", "needs its damage"),
        ("rating", "2", "only on body armor"),
        ("evasion", "7", "Use 5 or 10"),
        ("name", "x" * 81, "at most 80"),
        ("name", "a\x00b", "Null characters"),
        ("notes", "a\x07b", "control character"),
        ("name", " mACE ", "Mace is already there"),
    ],
)
def test_a_bad_value_is_explained_beside_its_field(editor, column, typed, message):
    response = submit(editor, page_of("longsword"), **{column: typed})
    assert message in response.context["adminform"].form.errors[column][0]
    assert not TableEdit.objects.exists()


def test_a_renamed_row_keeps_its_key_and_a_new_row_of_the_old_name_gets_another(editor):
    submit(editor, page_of("garlic"), name="Wolfsbane")
    assert submit(editor, f"{LIST}add/", name="Garlic", price="1").status_code == 302
    assert Equipment.objects.get(stock_key="garlic").name == "Wolfsbane"
    assert Equipment.objects.get(stock_key="garlic-2").name == "Garlic"


def test_rows_are_retired_and_restored_but_never_deleted(admin):
    rope = Equipment.objects.filter(name="Rope")
    chosen = {"_selected_action": [rope.get().pk]}
    admin.post(LIST, {"action": "retire", **chosen})
    assert rope.get().retired
    admin.post(LIST, {"action": "restore", **chosen})
    assert not rope.get().retired
    assert admin.post(page_of("rope", "delete"), {"post": "yes"}).status_code == 403
    assert "delete_selected" not in admin.get(LIST).text
    assert [edit.differences for edit in TableEdit.objects.order_by("pk")] == [
        [["Retired", "no", "yes"]],
        [["Retired", "yes", "no"]],
    ]


def test_the_list_can_be_searched_and_filtered(editor):
    def names(query):
        return [row.name for row in editor.get(f"{LIST}?{query}").context["cl"].result_list]

    assert names("q=locks") == ["Thieves' Tools"]
    assert names("category__exact=mount") == ["Donkey", "Horse"]


@pytest.mark.parametrize("table", ["equipment", "kit", "spell", "monster"])
def test_each_table_has_its_pages_and_a_list_of_few_queries(admin, table):
    for page in ("add/", "import/", "export.csv", "export.xlsx"):
        assert admin.get(f"/admin/rules/{table}/{page}").status_code == 200
    with CaptureQueriesContext(connection) as queries:
        assert admin.get(f"/admin/rules/{table}/").status_code == 200
    assert len(queries) <= 7


@pytest.mark.parametrize(
    "address",
    [
        "rules/spell/",
        "rules/spell/import/",
        "rules/monster/export.csv",
        "rules/equipment/editors/",
        "auth/group/",
        "accounts/user/",
    ],
)
def test_an_editor_reaches_nothing_but_equipment(editor, address):
    assert editor.get(f"/admin/{address}").status_code in (403, 404)
    [app] = editor.get("/admin/").context["app_list"]
    assert [model["name"] for model in app["models"]] == ["Equipment"]


def test_an_ordinary_account_cannot_import(client):
    client.force_login(UserFactory())
    response = client.post(f"{LIST}import/", {"file": upload("name,price\nRope,1")})
    assert "/login/" in response.url


def test_the_admin_names_and_removes_an_editor(admin):
    user = UserFactory(username="Zoë")
    assert "Nobody has that" in admin.post(f"{LIST}editors/", {"username": "Zed"}).text
    admin.post(f"{LIST}editors/", {"username": "ZOË"})
    user.refresh_from_db()
    assert (user.is_staff, user.is_superuser) == (True, False)
    assert user.has_perm("rules.change_equipment")
    admin.post(f"{LIST}editors/", {"username": "Zoë", "remove": "Remove"})
    user.refresh_from_db()
    assert (user.is_staff, user.groups.count()) == (False, 0)


def preview(client, text):
    context = client.post(f"{LIST}import/", {"file": upload(text)}).context
    return {"previewed": context["form"].carried, "fingerprint": context["plan"].fingerprint}


def test_an_import_changes_nothing_until_its_preview_is_confirmed(editor):
    confirmation = preview(editor, "name,price\nRope,12\nChalk,0.1")
    assert price_of("rope") == 10
    assert editor.post(f"{LIST}import/", confirmation).url == LIST
    assert (price_of("rope"), str(price_of("chalk"))) == (12, "0.10")
    assert "edda, from a spreadsheet" in editor.get(page_of("rope", "history")).text
    assert "already matches" in editor.post(f"{LIST}import/", confirmation).text


def test_a_stale_preview_is_shown_again_instead_of_applied(editor):
    confirmation = preview(editor, "name,price\nRope,12")
    submit(editor, page_of("rope"), price="11")
    assert "Price: 11 → 12" in editor.post(f"{LIST}import/", confirmation).text
    assert price_of("rope") == 11


def test_a_file_with_a_problem_cannot_be_confirmed(editor):
    page = editor.post(f"{LIST}import/", preview(editor, "name,price\nRope,12\nMace,lots")).text
    assert "<td>3</td><td>B (price)</td>" in page
    assert price_of("rope") == 10
