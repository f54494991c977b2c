"""The import's checks refuse nothing that play can reach."""

import pytest

from characters.models import Character
from tests.factories.archives import as_file, exported, imported
from tests.properties.game import THEMES, Game
from treasure_trek.archive.character_import import read_character

LONGER = [pytest.param(theme, 10, marks=pytest.mark.long) for theme in THEMES]


@pytest.mark.parametrize(("theme", "exports"), [(None, 2), *LONGER])
def test_whatever_is_played_can_be_exported_and_imported(stock, theme, exports):
    game = Game(300, theme=theme)
    referee, player = game.table.referee, game.table.anna
    for _ in range(exports):
        for _ in range(30):
            game.play(undoing=0.2)
        file = exported(referee.seat)
        assert exported(imported(file)) == file
        imported(exported(player.seat))
        for character in game.seat.rows(Character):
            read_character(as_file(exported(referee.seat, character)))
