import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.text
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
                ('removed', models.BooleanField(default=False)),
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
        migrations.CreateModel(
            name='HomebrewEquipment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('category', models.CharField(choices=[('melee', 'Melee weapon'), ('ranged', 'Ranged weapon'), ('armor', 'Armor'), ('gear', 'Gear'), ('mount', 'Mount'), ('treasure', 'Treasure')], default='gear', max_length=20)),
                ('price', models.DecimalField(blank=True, decimal_places=2, help_text='In GP, at Decent quality, for a whole bundle. Blank means not for sale.', max_digits=11, null=True)),
                ('size', models.PositiveSmallIntegerField(blank=True, default=4, help_text='Such as 2 or 1/2, or N/A if it fits no slot.', null=True)),
                ('damage', models.CharField(blank=True, help_text='Such as 1d8.', max_length=60)),
                ('rating', models.PositiveSmallIntegerField(blank=True, default=0, help_text='What body armor takes off physical damage.')),
                ('evasion', models.SmallIntegerField(blank=True, default=0, help_text='The percent that a helmet or shield adds.')),
                ('worn_as', models.CharField(blank=True, choices=[('body', 'Body'), ('helmet', 'Helmet'), ('shield', 'Shield'), ('backpack', 'Backpack')], max_length=20)),
                ('has_quality', models.BooleanField(default=False, help_text='Comes in four qualities, and wears out.')),
                ('silent', models.BooleanField(default=False, help_text='Its wearer can still sneak.')),
                ('heavy', models.BooleanField(default=False, help_text='Encumbers all but Fighters.')),
                ('two_handed', models.BooleanField(default=False, help_text='Needs Martial Might.', verbose_name='Two-Handed')),
                ('throwable', models.BooleanField(default=False)),
                ('firearm', models.BooleanField(default=False, help_text='Must be reloaded after each shot.')),
                ('bladed', models.BooleanField(default=False, help_text='Bladed or piercing, and so taboo for a Lawful Cleric.')),
                ('range_short', models.PositiveSmallIntegerField(blank=True, help_text='In feet.', null=True, verbose_name='short range')),
                ('range_long', models.PositiveSmallIntegerField(blank=True, help_text='In feet.', null=True, verbose_name='long range')),
                ('use', models.CharField(blank=True, choices=[('torch', 'Torch'), ('lantern', 'Lantern'), ('oil', 'Oil'), ('holy_symbol', 'Holy Symbol'), ('thieves_tools', "Thieves' Tools"), ('rations', 'Rations'), ('arrows', 'Arrows'), ('rounds', 'Rounds'), ('sack', 'Sack'), ('tinderbox', 'Tinderbox'), ('scroll', 'Scroll')], help_text='What the rules treat it as, whatever its name.', max_length=20)),
                ('ammunition', models.CharField(blank=True, choices=[('arrows', 'Arrows'), ('rounds', 'Rounds')], help_text='What a shot spends.', max_length=20)),
                ('bundle', models.PositiveSmallIntegerField(blank=True, default=1, help_text='How many come together for that price and Size.')),
                ('capacity', models.PositiveSmallIntegerField(blank=True, help_text='The total Size that a sack or mount holds.', null=True)),
                ('notes', models.TextField(blank=True, max_length=2000)),
                ('site_key', models.CharField(blank=True, max_length=100)),
                ('changed', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=40), blank=True, default=list, size=None)),
                ('retired', models.BooleanField(default=False, verbose_name='hidden')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'item',
                'abstract': False,
                'constraints': [models.UniqueConstraint(condition=models.Q(('site_key', ''), _negated=True), fields=('campaign', 'site_key'), name='homebrewequipment_one_version', violation_error_message='The campaign has another version of that row by now.'), models.UniqueConstraint(models.F('campaign'), django.db.models.functions.text.Lower('name'), condition=models.Q(('site_key', '')), name='homebrewequipment_one_of_a_name', violation_error_message='The campaign has another row of that name by now.')],
            },
        ),
        migrations.CreateModel(
            name='HomebrewMonster',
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
                ('site_key', models.CharField(blank=True, max_length=100)),
                ('changed', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=40), blank=True, default=list, size=None)),
                ('retired', models.BooleanField(default=False, verbose_name='hidden')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'monster',
                'abstract': False,
                'constraints': [models.UniqueConstraint(condition=models.Q(('site_key', ''), _negated=True), fields=('campaign', 'site_key'), name='homebrewmonster_one_version', violation_error_message='The campaign has another version of that row by now.'), models.UniqueConstraint(models.F('campaign'), django.db.models.functions.text.Lower('name'), condition=models.Q(('site_key', '')), name='homebrewmonster_one_of_a_name', violation_error_message='The campaign has another row of that name by now.')],
            },
        ),
        migrations.CreateModel(
            name='HomebrewSpell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('spell_list', models.CharField(choices=[('arcane', 'Arcane'), ('divine', 'Divine')], default='arcane', max_length=10, verbose_name='list')),
                ('level', models.PositiveSmallIntegerField(default=1)),
                ('range_feet', models.PositiveSmallIntegerField(blank=True, default=0, help_text='In feet; 0 is touch.', verbose_name='range')),
                ('targets', models.CharField(choices=[('self', 'The caster'), ('one', 'One creature'), ('several', 'Several creatures'), ('place', 'A place or thing')], default='one', max_length=10)),
                ('max_targets', models.PositiveSmallIntegerField(blank=True, help_text='Blank leaves it to the Referee.', null=True, verbose_name='most targets')),
                ('line_of_sight', models.BooleanField(default=True, help_text='The caster must see the target.')),
                ('concentration', models.BooleanField(default=False, help_text='Ends when the caster is attacked or does something else.')),
                ('description', models.TextField(blank=True, max_length=2000)),
                ('to_hit', models.BooleanField(default=False, help_text='Rolled with Clout.', verbose_name='to-hit roll')),
                ('duration', models.PositiveIntegerField(blank=True, default=0, help_text='Such as 3 rounds or 1 hour. Blank is instant.')),
                ('damage', models.CharField(blank=True, max_length=60)),
                ('healing', models.CharField(blank=True, max_length=60)),
                ('mod_target', models.CharField(blank=True, choices=[('evasion', 'Evasion'), ('to_hit', 'To hit'), ('damage', 'Damage'), ('armor_rating', 'Armor rating'), ('speed', 'Speed'), ('all_checks', 'All checks'), ('brawn_checks', 'Brawn checks'), ('guile_checks', 'Guile checks'), ('clout_checks', 'Clout checks'), ('fate_checks', 'Fate checks'), ('all_saves', 'All saves'), ('brawn_saves', 'Brawn saves'), ('guile_saves', 'Guile saves'), ('clout_saves', 'Clout saves'), ('fate_saves', 'Fate saves'), ('sneaking', 'Sneaking'), ('lockpicking', 'Lockpicking'), ('trap_disarming', 'Trap disarming'), ('wall_scaling', 'Wall scaling'), ('pickpocketing', 'Pickpocketing'), ('codebreaking', 'Codebreaking')], max_length=30, verbose_name='Mod to')),
                ('mod_amount', models.SmallIntegerField(blank=True, default=0, verbose_name='Mod amount')),
                ('condition', models.CharField(blank=True, help_text='Such as Asleep or Silenced.', max_length=40)),
                ('stabilizes', models.BooleanField(default=False)),
                ('light', models.BooleanField(default=False, help_text='Lights the way, as a torch does.')),
                ('reversed_name', models.CharField(blank=True, help_text='Blank if the spell cannot be reversed.', max_length=80)),
                ('reversed_description', models.TextField(blank=True, max_length=2000)),
                ('reversed_to_hit', models.BooleanField(default=False, verbose_name='reversed to-hit roll')),
                ('reversed_duration', models.PositiveIntegerField(blank=True, default=0)),
                ('reversed_damage', models.CharField(blank=True, max_length=60)),
                ('reversed_healing', models.CharField(blank=True, max_length=60)),
                ('reversed_mod_target', models.CharField(blank=True, choices=[('evasion', 'Evasion'), ('to_hit', 'To hit'), ('damage', 'Damage'), ('armor_rating', 'Armor rating'), ('speed', 'Speed'), ('all_checks', 'All checks'), ('brawn_checks', 'Brawn checks'), ('guile_checks', 'Guile checks'), ('clout_checks', 'Clout checks'), ('fate_checks', 'Fate checks'), ('all_saves', 'All saves'), ('brawn_saves', 'Brawn saves'), ('guile_saves', 'Guile saves'), ('clout_saves', 'Clout saves'), ('fate_saves', 'Fate saves'), ('sneaking', 'Sneaking'), ('lockpicking', 'Lockpicking'), ('trap_disarming', 'Trap disarming'), ('wall_scaling', 'Wall scaling'), ('pickpocketing', 'Pickpocketing'), ('codebreaking', 'Codebreaking')], max_length=30, verbose_name='reversed Mod to')),
                ('reversed_mod_amount', models.SmallIntegerField(blank=True, default=0, verbose_name='reversed Mod amount')),
                ('reversed_condition', models.CharField(blank=True, max_length=40)),
                ('reversed_stabilizes', models.BooleanField(default=False)),
                ('reversed_light', models.BooleanField(default=False)),
                ('source', models.CharField(blank=True, help_text='Where it comes from.', max_length=80)),
                ('site_key', models.CharField(blank=True, max_length=100)),
                ('changed', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=40), blank=True, default=list, size=None)),
                ('retired', models.BooleanField(default=False, verbose_name='hidden')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'spell',
                'abstract': False,
                'constraints': [models.UniqueConstraint(condition=models.Q(('site_key', ''), _negated=True), fields=('campaign', 'site_key'), name='homebrewspell_one_version', violation_error_message='The campaign has another version of that row by now.'), models.UniqueConstraint(models.F('campaign'), django.db.models.functions.text.Lower('name'), condition=models.Q(('site_key', '')), name='homebrewspell_one_of_a_name', violation_error_message='The campaign has another row of that name by now.')],
            },
        ),
        migrations.CreateModel(
            name='Invite',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('campaign',), name='one_invite_each', violation_error_message='There is a newer invite link. Revoke that one first.')],
            },
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('user', 'campaign'), name='one_membership_each', violation_error_message='That person already has a place in this campaign.'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=django.contrib.postgres.indexes.GinIndex(fields=['character_ids'], gin_pending_list_limit=64, name='entries_by_character'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=django.contrib.postgres.indexes.GinIndex(django.db.models.expressions.RawSQL("strip(to_tsvector('simple', regexp_replace(' ' || text || ' ' || referee_text, '[^[:alnum:]]+', ' c' || campaign_id::text || 'x', 'g')))", []), gin_pending_list_limit=64, name='entries_by_word'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'kind', 'revision'], name='entries_by_kind'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'session_number', 'revision'], name='entries_by_session'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('by_hand', True)), fields=['campaign', 'revision'], name='entries_by_hand'),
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
