import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0004_starter_habits"),
    ]

    operations = [
        migrations.CreateModel(
            name="Kit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("stock_key", models.CharField(editable=False, max_length=100, unique=True)),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Copies already in play are untouched.",
                    ),
                ),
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
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="rules_kit_name_is_unique",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("stock_key", ""), _negated=True),
                        name="rules_kit_has_a_key",
                    ),
                ],
            },
        ),
    ]
