"""Long runs of random, legal actions. `Game` checks the invariants and the ledger at each one."""

from collections import Counter

import pytest
from django.urls import get_resolver

from campaigns.write import Action
from tests.properties.game import MOVES, THEMES, Game
from tests.properties.pages import assert_every_page_renders
from tests.properties.test_three_parties import MOVES as PARTY_MOVES

# The last step of MakeRandomCharacter, and pictures, which no rule touches.
NOT_PLAYED = {"FinishCharacter", "SetPortrait", "RemovePortrait"}
MOST_GAMES = 12


def actions(base=Action):
    for each in base.__subclasses__():
        in_the_game = each.__module__.startswith(("adventures.", "characters.", "play."))
        if in_the_game and (each in MOVES or not each.__subclasses__()):
            yield each
        yield from actions(each)


def play_with_undos(seed, steps, tally=None, theme=None):
    game = Game(seed, tally, theme)
    for _ in range(steps):
        game.play(undoing=0.2)
    return game


def play_and_undo_it_all(seed, steps, theme=None):
    game = Game(seed, theme=theme)
    history = [(game.rows(), game.play()) for _ in range(steps)]
    assert game.rows() != history[0][0]
    for rows_before, entry in reversed(history):
        if entry.undoable:
            game.undo(entry)
        assert game.rows() == rows_before, entry.text


def test_every_action_of_the_game_has_a_move():
    assert get_resolver().url_patterns  # Imports every view, and so every action.
    assert {each.__name__ for each in actions() if each not in MOVES | PARTY_MOVES} == NOT_PLAYED


@pytest.mark.slow
def test_every_action_and_any_undo_keeps_the_invariants(stock):
    tally = Counter()
    for seed in range(MOST_GAMES):
        game = play_with_undos(seed, 300, tally)
        if not game.unplayed():
            break
    assert game.unplayed() == []
    assert min(tally["undo"], tally["redo"]) >= 5
    assert_every_page_renders(game)


def test_undoing_everything_in_reverse_restores_each_earlier_state(stock):
    play_and_undo_it_all(seed=1, steps=150)


@pytest.mark.long
@pytest.mark.parametrize("seed", [100, 101])
@pytest.mark.parametrize("theme", [None, *THEMES])
def test_longer_games_keep_the_invariants(stock, theme, seed):
    assert_every_page_renders(play_with_undos(seed, 500, theme=theme))


@pytest.mark.long
@pytest.mark.parametrize("theme", [None, *THEMES])
def test_longer_games_undo_to_their_start(stock, theme):
    play_and_undo_it_all(200, 250, theme)
