"""The attacks that wait for a defence, as the Referee's Fight tab lists them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from markupsafe import Markup

from campaigns.seat import Seat
from campaigns.views.pages import piece
from characters.models import Character
from characters.sheets import preload, sheet_of
from play.models import Foe, IncomingAttack
from play.views.fight_sheet import incoming
from play.views.party import reused_for_each


def waiting_rows(seat: Seat, waiting: Sequence[IncomingAttack], asked_for: str | None) -> Markup:
    """By target, so one defence redraws only its own. `asked_for` is the id of one to open."""
    attacks: dict[int, list[IncomingAttack]] = defaultdict(list)
    for attack in waiting:
        attacks[attack.character_id].append(attack)
    chosen = {each.character_id: each.id for each in waiting if str(each.id) == asked_for}
    alone = len(waiting) == 1

    def beside(target: Character) -> Hashable:
        attackers = [(each.id, seat.get(Foe, each.foe_id).name) for each in attacks[target.id]]
        return chosen.get(target.id), alone, *attackers

    def rows_of(target: Character) -> str:
        sheet = sheet_of(seat, target)
        context = {
            "attacks": incoming(seat, target, sheet, attacks[target.id]),
            "sheet": sheet,
            "chosen": chosen.get(target.id),
            "alone": alone,
        }
        return piece(seat, "play/fight/attacks_on.html", context)

    def draw(seat: Seat, targets: Sequence[Character]) -> list[str]:
        preload(seat, targets)
        return list(map(rows_of, targets))

    targets = [seat.get(Character, pk) for pk in sorted(attacks)]
    return Markup("".join(reused_for_each(seat, "attacks", targets, draw, beside)))
