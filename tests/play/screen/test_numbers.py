import re

from play.combat.actions.turns import CloseDeclarations, PassTurn
from play.models import Combatant
from tests.factories.fights import arm_the_party, start, swing
from tests.fixtures.open_page import OpenPage


def test_a_rows_numbers_open_their_sums_which_a_hit_does_not_send_again(table, stock):
    arm_the_party(table)
    screen, card = OpenPage(table.referee, table.referee.url("referee_screen")), "numbers-%d"
    html = screen.html.partition(f'id="{card % table.brannoc.id}"')[2].partition("</form>")[0]
    totals = re.findall(r'class="total"><b>([^<]*)</b> ([^<]*)', html)
    assert totals == [("+5%", "Evasion"), ("1", "Armor"), ("19", "HP when well")]
    table.referee.post("damage_party", data={"who": table.brannoc.id, "amount": 2, "how": "harm"})
    sent = screen.update()
    assert f"row-{table.brannoc.id}" in sent
    assert card % table.brannoc.id not in sent


def test_a_round_is_not_called_over_while_attacks_are_unanswered(table, stock):
    fight = start(table)
    table.referee.do(CloseDeclarations())
    swing(table, fight, table.brannoc, attacks=3)
    for place in Combatant.objects.filter(group=None):
        table.referee.do(PassTurn(place.id))
    for route in ("referee_screen", "fight"):
        text = table.referee.get(route).text
        assert "3 attacks are not answered yet." in text
