import django.contrib.postgres.fields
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
            name='Call',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveIntegerField(default=0)),
                ('trial', models.CharField(max_length=20)),
                ('base_odds', models.SmallIntegerField(null=True)),
                ('hit_dice', models.PositiveSmallIntegerField(null=True, verbose_name='Hit Dice')),
                ('reason', models.CharField(blank=True, max_length=80)),
                ('secret', models.BooleanField(default=False)),
                ('damage', models.CharField(blank=True, max_length=60)),
                ('physical', models.BooleanField(default=False)),
                ('half_on_success', models.BooleanField(default=False)),
                ('condition', models.CharField(blank=True, max_length=80)),
                ('condition_seconds', models.PositiveIntegerField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret', models.BooleanField(default=False)),
                ('standing', models.CharField(choices=[('waiting', 'Waiting'), ('passed', 'Passed'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], default='waiting', max_length=10)),
                ('d20', models.PositiveSmallIntegerField(null=True)),
                ('typed', models.BooleanField(default=False)),
                ('target', models.PositiveSmallIntegerField(null=True)),
                ('suffered', models.TextField(blank=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
                ('call', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.call')),
            ],
        ),
        migrations.CreateModel(
            name='Encounter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('stage', models.CharField(choices=[('prepared', 'Prepared'), ('running', 'Running'), ('ended', 'Ended')], default='prepared', max_length=10)),
                ('ambush', models.CharField(default='none', max_length=10)),
                ('round', models.PositiveIntegerField(default=1)),
                ('declaring', models.BooleanField(default=False)),
                ('skip_declarations', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Foe',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=90)),
                ('state', models.CharField(choices=[('standing', 'Standing'), ('dead', 'Dead'), ('fled', 'Fled'), ('surrendered', 'Surrendered')], default='standing', max_length=12)),
                ('hp', models.PositiveIntegerField(verbose_name='HP')),
                ('full_hp', models.PositiveIntegerField(verbose_name='full HP')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('encounter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.encounter')),
            ],
            options={
                'verbose_name': 'monster',
            },
        ),
        migrations.CreateModel(
            name='FoeEffect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(max_length=80)),
                ('applies_to', models.CharField(blank=True, choices=[('evasion', 'Evasion'), ('to_hit', 'To hit'), ('damage', 'Damage'), ('armor_rating', 'Armor rating'), ('speed', 'Speed'), ('all_checks', 'All checks'), ('brawn_checks', 'Brawn checks'), ('guile_checks', 'Guile checks'), ('clout_checks', 'Clout checks'), ('fate_checks', 'Fate checks'), ('all_saves', 'All saves'), ('brawn_saves', 'Brawn saves'), ('guile_saves', 'Guile saves'), ('clout_saves', 'Clout saves'), ('fate_saves', 'Fate saves'), ('sneaking', 'Sneaking'), ('lockpicking', 'Lockpicking'), ('trap_disarming', 'Trap disarming'), ('wall_scaling', 'Wall scaling'), ('pickpocketing', 'Pickpocketing'), ('codebreaking', 'Codebreaking')], max_length=20)),
                ('amount', models.SmallIntegerField(default=0)),
                ('source', models.CharField(choices=[('referee', 'Referee'), ('spell', 'Spell'), ('item', 'Item')], default='referee', max_length=10)),
                ('disabling', models.BooleanField(default=False)),
                ('ends_at', models.PositiveBigIntegerField(null=True)),
                ('spell_level', models.PositiveSmallIntegerField(default=0)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('encounter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.encounter')),
                ('foe', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.foe')),
                ('sustained_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.character')),
            ],
            options={
                'verbose_name': 'condition',
            },
        ),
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
                ('delivered', models.BooleanField(default=False)),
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
            name='IncomingAttack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('waiting', models.BooleanField(default=True, verbose_name='answer')),
                ('base_odds', models.SmallIntegerField(verbose_name='Base Odds')),
                ('ambushed', models.BooleanField(default=False)),
                ('damage', models.CharField(max_length=70)),
                ('damage_faces', django.contrib.postgres.fields.ArrayField(base_field=models.PositiveSmallIntegerField(), default=list, size=None)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
                ('encounter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.encounter')),
                ('foe', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.foe')),
            ],
            options={
                'verbose_name': 'attack',
            },
        ),
        migrations.CreateModel(
            name='MonsterGroup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('hit_dice', models.DecimalField(decimal_places=2, help_text='Such as 4 or 1/2.', max_digits=5, verbose_name='Hit Dice')),
                ('armor_class', models.SmallIntegerField(blank=True, help_text='Descending: 9 is unarmored, 2 is very hard.', null=True, verbose_name='Armor Class')),
                ('odds', models.PositiveSmallIntegerField(blank=True, help_text='Base Odds of hitting it, instead of an Armor Class.', null=True)),
                ('hp', models.CharField(help_text='A number, or dice to roll for each monster.', max_length=60, verbose_name='HP')),
                ('damage', models.CharField(help_text='Of one attack, such as 1d6.', max_length=60)),
                ('attacks', models.PositiveSmallIntegerField(blank=True, default=1, help_text='In each round.')),
                ('guile', models.PositiveSmallIntegerField(blank=True, default=10, help_text='The score that sets its place in the turn order.')),
                ('exp_bonus', models.PositiveSmallIntegerField(blank=True, default=0, help_text='The percent that a kill adds to the award.', verbose_name='EXP bonus')),
                ('undead', models.BooleanField(default=False)),
                ('notes', models.TextField(blank=True, max_length=2000)),
                ('source', models.CharField(blank=True, help_text='Where it comes from.', max_length=80)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('encounter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.encounter')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='foe',
            name='group',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.monstergroup'),
        ),
        migrations.CreateModel(
            name='Combatant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('place', models.PositiveSmallIntegerField(null=True)),
                ('left', models.BooleanField(default=False)),
                ('adapted', models.BooleanField(default=False, verbose_name='Adapt')),
                ('declaration', models.CharField(blank=True, max_length=200)),
                ('declared_in', models.PositiveIntegerField(default=0)),
                ('attacked_in', django.contrib.postgres.fields.ArrayField(base_field=models.PositiveIntegerField(), default=list, size=None)),
                ('acted_in', models.PositiveIntegerField(default=0)),
                ('passed_in', models.PositiveIntegerField(default=0)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
                ('encounter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.encounter')),
                ('group', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.monstergroup')),
            ],
            options={
                'abstract': False,
            },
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
            name='RefereeNotes',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(blank=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'page of notes',
            },
        ),
        migrations.CreateModel(
            name='Roll',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('working', models.TextField(blank=True)),
                ('d20', models.PositiveSmallIntegerField(null=True)),
                ('typed', models.BooleanField(default=False)),
                ('success', models.BooleanField(null=True)),
                ('clock', models.PositiveBigIntegerField()),
                ('revision', models.PositiveIntegerField(default=0)),
                ('replay', models.JSONField(default=None, null=True)),
                ('rerolled', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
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
        migrations.AddIndex(
            model_name='call',
            index=models.Index(fields=['campaign', 'revision'], name='calls_by_revision'),
        ),
        migrations.AddIndex(
            model_name='answer',
            index=models.Index(condition=models.Q(('standing', 'waiting')), fields=['campaign'], name='answers_waiting'),
        ),
        migrations.AddIndex(
            model_name='encounter',
            index=models.Index(fields=['campaign', 'stage'], name='encounters_by_stage'),
        ),
        migrations.AddConstraint(
            model_name='encounter',
            constraint=models.UniqueConstraint(condition=models.Q(('stage', 'running')), fields=('campaign',), name='one_fight_at_a_time', violation_error_message='Another fight is running. End that one first.'),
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
            constraint=models.UniqueConstraint(fields=('character', 'session_number'), name='one_receipt_each', violation_error_message="That session's award has been worked out afresh since."),
        ),
        migrations.AddConstraint(
            model_name='refereenotes',
            constraint=models.UniqueConstraint(fields=('campaign',), name='one_page_of_referee_notes', violation_error_message='New private notes have been written since.'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['character', 'revision'], name='rolls_by_character'),
        ),
        migrations.AddConstraint(
            model_name='sessionnote',
            constraint=models.UniqueConstraint(fields=('session', 'author'), name='one_session_note_each', violation_error_message='New notes have been written there since.'),
        ),
    ]
