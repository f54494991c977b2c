import django.contrib.postgres.fields
import django.db.models.deletion
from decimal import Decimal
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lent_for_session', models.PositiveIntegerField(null=True)),
                ('name', models.CharField(max_length=80)),
                ('status', models.CharField(choices=[('pending', 'Waiting for the Referee'), ('active', 'Active'), ('retired', 'Retired'), ('dead', 'Dead')], default='pending', max_length=10)),
                ('restarts', models.PositiveSmallIntegerField(default=0)),
                ('origin', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None)),
                ('turned_down', models.TextField(blank=True)),
                ('hireling', models.BooleanField(default=False)),
                ('coin_share', models.PositiveSmallIntegerField(default=100)),
                ('kind', models.CharField(choices=[('human', 'Human'), ('halfling', 'Halfling'), ('dwarf', 'Dwarf'), ('elf', 'Elf')], max_length=10, verbose_name='Kind')),
                ('history', models.CharField(choices=[('prestigious', 'Prestigious'), ('affluent', 'Affluent'), ('rural', 'Rural'), ('destitute', 'Destitute')], max_length=12, verbose_name='History')),
                ('alignment', models.CharField(choices=[('lawful', 'Lawful'), ('neutral', 'Neutral'), ('chaotic', 'Chaotic')], max_length=10)),
                ('languages', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None)),
                ('brawn', models.PositiveSmallIntegerField(verbose_name='Brawn')),
                ('guile', models.PositiveSmallIntegerField(verbose_name='Guile')),
                ('clout', models.PositiveSmallIntegerField(verbose_name='Clout')),
                ('fate', models.PositiveSmallIntegerField(verbose_name='Fate')),
                ('character_class', models.CharField(blank=True, choices=[('cleric', 'Cleric'), ('fighter', 'Fighter'), ('scholar', 'Scholar'), ('thief', 'Thief')], max_length=10, verbose_name='class')),
                ('hp_dice', django.contrib.postgres.fields.ArrayField(base_field=models.PositiveSmallIntegerField(null=True), default=list, size=None, verbose_name='level')),
                ('skill_increases', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None)),
                ('hp_adjustment', models.SmallIntegerField(default=0, verbose_name='HP adjustment')),
                ('exp', models.PositiveBigIntegerField(default=0, verbose_name='EXP')),
                ('banked_exp', models.PositiveBigIntegerField(default=0, verbose_name='banked EXP')),
                ('excused_level', models.PositiveSmallIntegerField(default=0)),
                ('level_stands', models.BooleanField(default=False)),
                ('hp', models.PositiveSmallIntegerField(verbose_name='HP')),
                ('critical_since', models.PositiveBigIntegerField(null=True)),
                ('stabilized_at', models.PositiveBigIntegerField(null=True)),
                ('light_failed_at', models.PositiveBigIntegerField(null=True)),
                ('gold_passed_on', models.DecimalField(decimal_places=2, max_digits=16, null=True)),
                ('gold', models.DecimalField(decimal_places=2, default=Decimal('0'), max_digits=16)),
                ('notes', models.TextField(blank=True)),
                ('borrower', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.membership')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('heir', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.character')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.membership')),
            ],
        ),
        migrations.CreateModel(
            name='CharacterDraft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rolls', models.JSONField(default=dict, verbose_name='dice')),
                ('chosen_kind', models.CharField(blank=True, choices=[('human', 'Human'), ('halfling', 'Halfling'), ('dwarf', 'Dwarf'), ('elf', 'Elf')], max_length=10, verbose_name='Kind')),
                ('restarts', models.PositiveSmallIntegerField(default=0)),
                ('attempt', models.PositiveIntegerField(default=1)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.membership')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'unfinished character',
            },
        ),
        migrations.CreateModel(
            name='DailyUse',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('trait', models.CharField(max_length=30)),
                ('day', models.PositiveIntegerField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
            ],
        ),
        migrations.CreateModel(
            name='Effect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(max_length=80)),
                ('applies_to', models.CharField(blank=True, choices=[('evasion', 'Evasion'), ('to_hit', 'To hit'), ('damage', 'Damage'), ('armor_rating', 'Armor rating'), ('speed', 'Speed'), ('all_checks', 'All checks'), ('brawn_checks', 'Brawn checks'), ('guile_checks', 'Guile checks'), ('clout_checks', 'Clout checks'), ('fate_checks', 'Fate checks'), ('all_saves', 'All saves'), ('brawn_saves', 'Brawn saves'), ('guile_saves', 'Guile saves'), ('clout_saves', 'Clout saves'), ('fate_saves', 'Fate saves'), ('sneaking', 'Sneaking'), ('lockpicking', 'Lockpicking'), ('trap_disarming', 'Trap disarming'), ('wall_scaling', 'Wall scaling'), ('pickpocketing', 'Pickpocketing'), ('codebreaking', 'Codebreaking')], max_length=20)),
                ('amount', models.SmallIntegerField(default=0)),
                ('source', models.CharField(choices=[('referee', 'Referee'), ('spell', 'Spell'), ('item', 'Item')], default='referee', max_length=10)),
                ('ends_at', models.PositiveBigIntegerField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='characters.character')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Item',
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
                ('use', models.CharField(blank=True, choices=[('torch', 'Torch'), ('lantern', 'Lantern'), ('oil', 'Oil'), ('holy_symbol', 'Holy Symbol'), ('thieves_tools', "Thieves' Tools"), ('rations', 'Rations'), ('arrows', 'Arrows'), ('rounds', 'Rounds'), ('sack', 'Sack'), ('tinderbox', 'Tinderbox'), ('scroll', 'Scroll'), ('potion', 'Potion')], help_text='What the rules treat it as, whatever its name.', max_length=20)),
                ('ammunition', models.CharField(blank=True, choices=[('arrows', 'Arrows'), ('rounds', 'Rounds')], help_text='What a shot spends.', max_length=20)),
                ('bundle', models.PositiveSmallIntegerField(blank=True, default=1, help_text='How many come together for that price and Size.')),
                ('capacity', models.PositiveSmallIntegerField(blank=True, help_text='The total Size that a sack or mount holds.', null=True)),
                ('notes', models.TextField(blank=True, max_length=2000)),
                ('place', models.CharField(choices=[('body', 'Body'), ('waist_1', 'Waist 1'), ('waist_2', 'Waist 2'), ('hands', 'Hands'), ('worn', 'Worn'), ('inside', 'Inside'), ('stable', 'Stable'), ('stash', 'Stash'), ('party', 'Party'), ('ground', 'Ground'), ('wrecked', 'Wrecked')], max_length=10)),
                ('count', models.PositiveIntegerField(default=1)),
                ('made_quality', models.PositiveSmallIntegerField(choices=[(0, 'Destroyed'), (4, 'Poor'), (6, 'Decent'), (8, 'Solid'), (10, 'Worthy')], null=True)),
                ('quality', models.PositiveSmallIntegerField(choices=[(0, 'Destroyed'), (4, 'Poor'), (6, 'Decent'), (8, 'Solid'), (10, 'Worthy')], null=True)),
                ('value_hidden', models.BooleanField(default=False)),
                ('baffled', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None, verbose_name='failed Appraisals')),
                ('unloaded', models.BooleanField(default=False)),
                ('lit', models.BooleanField(default=False, verbose_name='flame')),
                ('burns_until', models.PositiveBigIntegerField(null=True)),
                ('light_left', models.PositiveIntegerField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('container', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='characters.item')),
                ('left_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='characters.character')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='characters.character')),
            ],
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.CheckConstraint(condition=models.Q(('gold__gte', 0)), name='gold_not_negative'),
        ),
        migrations.AddConstraint(
            model_name='characterdraft',
            constraint=models.UniqueConstraint(fields=('author',), name='one_draft_each'),
        ),
        migrations.AddConstraint(
            model_name='dailyuse',
            constraint=models.UniqueConstraint(fields=('character', 'day', 'trait'), name='trait_used_once_a_day', violation_error_message='That trait has been used again since, on the same day.'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(condition=models.Q(('lit', True)), fields=['campaign'], name='flames'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('container__isnull', False), ('place', 'inside')), models.Q(('container', None), ('owner', None), ('place', 'party')), models.Q(models.Q(('place__in', ['inside', 'party']), _negated=True), ('container', None), ('owner__isnull', False)), _connector='OR'), name='item_is_in_one_place'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.CheckConstraint(condition=models.Q(('count__gte', 1)), name='item_has_a_count', violation_error_message='That would leave a bundle with nothing in it.'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.CheckConstraint(condition=models.Q(('quality__lte', models.F('made_quality'))), name='quality_within_its_make', violation_error_message='Nothing can be better than the quality it was made with.'),
        ),
    ]
