import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0012_redact_hidden_homebrew"),
    ]

    operations = [
        migrations.CreateModel(
            name="HomebrewKit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "description",
                    models.CharField(
                        blank=True,
                        help_text="One line that helps a player to choose.",
                        max_length=200,
                    ),
                ),
                (
                    "contents",
                    models.TextField(
                        help_text="One item on each line, most needed first, such as Rope, Torch x3 or Poor Dagger. A buyer skips whatever they already have, cannot afford or cannot carry.",
                        max_length=2000,
                    ),
                ),
                ("site_key", models.CharField(blank=True, max_length=100)),
                (
                    "changed",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=40),
                        blank=True,
                        default=list,
                        size=None,
                    ),
                ),
                ("retired", models.BooleanField(default=False, verbose_name="hidden")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "kit",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("site_key", ""), _negated=True),
                        fields=("campaign", "site_key"),
                        name="homebrewkit_one_version",
                        violation_error_message="The campaign has another version of that row by now.",
                    ),
                    models.UniqueConstraint(
                        models.F("campaign"),
                        django.db.models.functions.text.Lower("name"),
                        condition=models.Q(("site_key", "")),
                        name="homebrewkit_one_of_a_name",
                        violation_error_message="The campaign has another row of that name by now.",
                    ),
                ],
            },
        ),
    ]
