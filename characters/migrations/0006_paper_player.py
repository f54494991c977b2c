from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_item_exp_due")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="paper_player",
            field=models.CharField(
                blank=True, default="", max_length=80, verbose_name="player on paper"
            ),
        ),
    ]
