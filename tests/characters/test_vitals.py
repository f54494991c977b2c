from decimal import Decimal

import pytest

from characters.actions.vitals import ChangeGold, Heal, TakeDamage
from rules.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("action", "values", "field"),
    [
        (TakeDamage, (-5, False), "amount"),
        (TakeDamage, (1_000,), "amount"),
        (Heal, (-5,), "amount"),
        (ChangeGold, (Decimal("NaN"),), "amount"),
        (ChangeGold, (Decimal("0.005"),), "amount"),
        (ChangeGold, (Decimal(1), "x" * 201), "reason"),
    ],
)
def test_an_action_refuses_what_its_form_would(table, action, values, field):
    with pytest.raises(Refusal) as refused:
        table.anna.do(action(table.brannoc.id, *values))
    assert refused.value.field == field


def test_a_reason_is_kept_on_one_line(table):
    entry = table.anna.do(ChangeGold(table.brannoc.id, Decimal(-1), " ale\nand\tbread "))
    assert entry.text == "Brannoc O'Dell spent 1 GP (ale and bread), and has 95 GP."
