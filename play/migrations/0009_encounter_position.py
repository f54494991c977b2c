from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0008_call_a_claim_a_find")]

    operations = [
        migrations.AddField(
            model_name="encounter", name="position", field=models.PositiveIntegerField(default=0)
        ),
    ]
