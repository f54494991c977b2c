from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0007_playing_on_maps")]

    operations = [migrations.AlterModelOptions(name="claim", options={"verbose_name": "find"})]
