import django.db.models.deletion
import django.utils.timezone
from decimal import Decimal
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='GameSession',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('title', models.CharField(blank=True, max_length=80)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('stage', models.CharField(choices=[('playing', 'In play'), ('ended', 'Waiting for approval'), ('approved', 'Approved'), ('withdrawn', 'Award withdrawn')], default='playing', max_length=10)),
                ('treasure', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=16)),
                ('bonus_percent', models.PositiveIntegerField(default=0, verbose_name='multiplier')),
                ('attended', models.PositiveIntegerField(default=0, verbose_name='attendance')),
                ('divide_exp', models.BooleanField(default=False, verbose_name='divided EXP')),
                ('bank_exp', models.BooleanField(default=False, verbose_name='banked EXP')),
                ('wealth', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=20)),
                ('sealed_at', models.PositiveIntegerField(default=0, verbose_name='award')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'session',
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('coins', 'Coins'), ('valuable', 'Valuable'), ('kill', 'Kill')], max_length=10)),
                ('verdict', models.CharField(choices=[('waiting', 'Waiting'), ('accepted', 'Accepted'), ('rejected', 'Rejected')], default='waiting', max_length=10)),
                ('name', models.CharField(max_length=80)),
                ('value', models.DecimalField(decimal_places=2, max_digits=11, null=True)),
                ('value_hidden', models.BooleanField(default=False, verbose_name='hidden value')),
                ('paid', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=11)),
                ('count', models.PositiveIntegerField(default=1)),
                ('exp_bonus', models.PositiveSmallIntegerField(null=True, verbose_name='EXP bonus')),
                ('from_fight', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('finder', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.character')),
                ('item', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.item')),
                ('logged_by', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.membership')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='play.gamesession')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('session_number', models.PositiveIntegerField()),
                ('adjustment', models.IntegerField(default=0)),
                ('present', models.BooleanField(null=True, verbose_name='attendance')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='play.gamesession')),
            ],
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('session_number', models.PositiveIntegerField()),
                ('adjustment', models.IntegerField(default=0)),
                ('present', models.BooleanField(verbose_name='attendance')),
                ('status', models.CharField(choices=[('pending', 'Waiting for the Referee'), ('active', 'Active'), ('retired', 'Retired'), ('dead', 'Dead')], max_length=10)),
                ('exp_before', models.PositiveBigIntegerField(verbose_name='EXP before')),
                ('exp_after', models.PositiveBigIntegerField(verbose_name='EXP after')),
                ('bank_before', models.PositiveBigIntegerField(verbose_name='banked EXP before')),
                ('bank_after', models.PositiveBigIntegerField(verbose_name='banked EXP after')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='play.gamesession')),
            ],
        ),
        migrations.CreateModel(
            name='SessionNote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(blank=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.membership')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='play.gamesession')),
            ],
        ),
        migrations.AddConstraint(
            model_name='gamesession',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='one_session_a_number', violation_error_message='Another session has taken that number since.'),
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.UniqueConstraint(fields=('campaign', 'session_number', 'character'), name='one_attendance_each', violation_error_message="That character's attendance has been changed since."),
        ),
        migrations.AddConstraint(
            model_name='receipt',
            constraint=models.UniqueConstraint(fields=('character', 'session_number'), name='one_receipt_each'),
        ),
        migrations.AddConstraint(
            model_name='sessionnote',
            constraint=models.UniqueConstraint(fields=('session', 'author'), name='one_session_note_each', violation_error_message='New notes have been written there since.'),
        ),
    ]
