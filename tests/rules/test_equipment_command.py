import pytest
from django.core.management import CommandError, call_command

from rules.models import Equipment, TableEdit

pytestmark = pytest.mark.usefixtures("stock")


@pytest.fixture
def import_text(tmp_path):
    def run(text, *options):
        (tmp_path / "gear.csv").write_text(text)
        call_command("equipment", "import", str(tmp_path / "gear.csv"), *options)

    return run


def rope_price():
    return Equipment.objects.get(name="Rope").price


@pytest.mark.parametrize("name", ["gear.csv", "gear.XLSX"])
def test_importing_an_export_puts_the_table_back(tmp_path, capsys, name):
    call_command("equipment", "export", str(tmp_path / name))
    Equipment.objects.filter(name="Rope").update(price=99, retired=True)
    call_command("equipment", "import", str(tmp_path / name))
    assert rope_price() == 10
    assert "Imported: 0 new, 1 changed, 38 unchanged." in capsys.readouterr().out


def test_a_dry_run_shows_the_changes_and_makes_none(import_text, capsys):
    import_text("name,price\nRope,12", "--dry-run")
    assert "Change Rope: Price: 10 → 12" in capsys.readouterr().out
    assert (rope_price(), TableEdit.objects.count()) == (10, 0)


def test_one_bad_row_stops_the_whole_import(import_text, capsys):
    with pytest.raises(CommandError, match="Nothing was changed"):
        import_text("name,price\nRope,12\nMace,-1")
    assert "Row 3, column B (price): " in capsys.readouterr().err
    assert rope_price() == 10


def test_rows_are_written_in_batches(import_text, django_assert_max_num_queries):
    with django_assert_max_num_queries(12):
        import_text("name,price\n" + "".join(f"Thing {n},{n}\n" for n in range(1500)))
    assert Equipment.objects.get(name="Thing 1499").price == 1499


@pytest.mark.parametrize(
    ("action", "name", "message"),
    [
        ("import", "absent.csv", "No such file"),
        ("export", "absent/gear.csv", "No such file"),
        ("export", "gear.ods", "csv or .xlsx"),
    ],
)
def test_an_unusable_path_gets_one_line(tmp_path, action, name, message):
    with pytest.raises(CommandError, match=message):
        call_command("equipment", action, str(tmp_path / name))
