from django.apps.registry import Apps
from django.db import migrations

NOTE = "15 GP is the printed price, which looks like a misprint: a Breastplate costs 40."


def take_the_note_out(apps: Apps, schema_editor: object) -> None:
    """The admin's form has it now. Anything that the site has added to the notes stays."""
    for row in apps.get_model("rules", "Equipment").objects.filter(stock_key="chainmail"):
        row.notes = row.notes.replace(NOTE, "").strip()
        row.save()


class Migration(migrations.Migration):
    dependencies = [("rules", "0005_kits")]
    operations = [migrations.RunPython(take_the_note_out, migrations.RunPython.noop)]
