from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("adventures", "0003_pins")]

    operations = [
        migrations.AddField(
            model_name="handout", name="position", field=models.PositiveIntegerField(default=0)
        ),
        migrations.AddField(
            model_name="place", name="position", field=models.PositiveIntegerField(default=0)
        ),
    ]
