from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("maps", "0003_doors_as_last_seen")]

    operations = [
        migrations.AddField(
            model_name="map", name="position", field=models.PositiveIntegerField(default=0)
        ),
    ]
