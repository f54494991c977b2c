import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Equipment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('stock_key', models.CharField(editable=False, max_length=100, unique=True)),
                ('retired', models.BooleanField(default=False, help_text='No longer offered. Copies already in play are untouched.')),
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
            ],
            options={
                'verbose_name_plural': 'equipment',
                'abstract': False,
                'constraints': [models.UniqueConstraint(django.db.models.functions.text.Lower('name'), name='rules_equipment_name_is_unique'), models.CheckConstraint(condition=models.Q(('stock_key', ''), _negated=True), name='rules_equipment_has_a_key')],
            },
        ),
        migrations.CreateModel(
            name='Monster',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('stock_key', models.CharField(editable=False, max_length=100, unique=True)),
                ('retired', models.BooleanField(default=False, help_text='No longer offered. Copies already in play are untouched.')),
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
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(django.db.models.functions.text.Lower('name'), name='rules_monster_name_is_unique'), models.CheckConstraint(condition=models.Q(('stock_key', ''), _negated=True), name='rules_monster_has_a_key')],
            },
        ),
        migrations.CreateModel(
            name='Spell',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('stock_key', models.CharField(editable=False, max_length=100, unique=True)),
                ('retired', models.BooleanField(default=False, help_text='No longer offered. Copies already in play are untouched.')),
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
                ('mod_target', models.CharField(blank=True, max_length=30, verbose_name='Mod to')),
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
                ('reversed_mod_target', models.CharField(blank=True, max_length=30, verbose_name='reversed Mod to')),
                ('reversed_mod_amount', models.SmallIntegerField(blank=True, default=0, verbose_name='reversed Mod amount')),
                ('reversed_condition', models.CharField(blank=True, max_length=40)),
                ('reversed_stabilizes', models.BooleanField(default=False)),
                ('reversed_light', models.BooleanField(default=False)),
                ('source', models.CharField(blank=True, help_text='Where it comes from.', max_length=80)),
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(django.db.models.functions.text.Lower('name'), name='rules_spell_name_is_unique'), models.CheckConstraint(condition=models.Q(('stock_key', ''), _negated=True), name='rules_spell_has_a_key')],
            },
        ),
    ]
