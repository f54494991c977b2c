import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.utils.timezone
from decimal import Decimal
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deleted_at', models.DateTimeField(blank=True, null=True)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('stamps', models.JSONField(default=dict)),
                ('fate_score_for_gold', models.BooleanField(default=False)),
                ('hp_without_die', models.BooleanField(default=False, verbose_name='HP without a die')),
                ('divide_exp', models.BooleanField(default=False, verbose_name='divided EXP')),
                ('bank_exp', models.BooleanField(default=False, verbose_name='banked EXP')),
                ('repair_one_step', models.BooleanField(default=False)),
                ('typed_dice', models.BooleanField(default=True)),
                ('choose_kind', models.BooleanField(default=True, verbose_name='choice of Kind')),
                ('clock', models.PositiveBigIntegerField(default=28800)),
                ('purse', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=16)),
                ('away_from_town', models.BooleanField(default=False)),
                ('mounts_left_behind', models.BooleanField(default=False)),
                ('open_session_number', models.PositiveIntegerField(blank=True, null=True, verbose_name='open session')),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('purse__gte', 0)), name='purse_not_negative')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=150)),
                ('role', models.CharField(choices=[('referee', 'Referee'), ('player', 'Player')], default='player', max_length=10)),
                ('active', models.BooleanField(default=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveIntegerField()),
                ('by_referee', models.BooleanField(default=False)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('clock', models.PositiveBigIntegerField()),
                ('session_number', models.PositiveIntegerField(null=True)),
                ('character_ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, size=None)),
                ('kind', models.CharField(choices=[('campaign', 'Campaign'), ('character', 'Character'), ('hp', 'HP'), ('gold', 'Gold'), ('gear', 'Gear'), ('session', 'Session'), ('treasure', 'Treasure'), ('exp', 'EXP and levels'), ('roll', 'Rolls'), ('combat', 'Combat'), ('time', 'Time'), ('trait', 'Traits'), ('magic', 'Magic'), ('notes', 'Notes'), ('undo', 'Undo')], max_length=12)),
                ('text', models.TextField()),
                ('details', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None)),
                ('referee_text', models.TextField(blank=True)),
                ('secret', models.BooleanField(default=False)),
                ('by_hand', models.BooleanField(default=False)),
                ('dice', models.JSONField(default=list)),
                ('changes', models.JSONField(default=list)),
                ('undoable', models.BooleanField(default=True)),
                ('depth', models.PositiveIntegerField(default=0)),
                ('key', models.UUIDField(null=True)),
                ('payload', models.UUIDField(null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='campaigns.campaign')),
                ('origin', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.entry')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.membership')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('user', 'campaign'), name='one_membership_each', violation_error_message='That person already has a place in this campaign.'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=django.contrib.postgres.indexes.GinIndex(fields=['character_ids'], name='entries_by_character'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('campaign', 'revision'), name='one_entry_a_revision'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('key', 'campaign'), name='one_entry_a_key'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('origin', 'depth'), name='undone_once'),
        ),
    ]
