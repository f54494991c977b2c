import pytest

from campaigns.log.actions import Undo
from campaigns.scope import Forbidden
from characters.creation.actions import MakeRandomCharacter
from characters.models import Character
from characters.sheet.actions.status import HandOver, SetPaperPlayer


def test_the_printed_sheets_name_the_player_on_paper(table):
    table.referee.post("set_paper_player", table.zoe.id, data={"paper_player": " Gran  Ida "})
    assert "Gran Ida" in table.referee.get("print_sheet", table.zoe.id).text
    assert "Gran Ida" in table.anna.get("print_party").text


def test_a_visitor_to_the_sheet_is_told_who_plays_on_paper(table):
    table.referee.do(SetPaperPlayer(table.zoe.id, "Ida"))
    assert "played by Ida" in table.anna.get("sheet", table.zoe.id).text


def test_marking_and_unmarking_can_be_undone(table):
    marked = table.referee.do(SetPaperPlayer(table.zoe.id, "Ida"))
    unmarked = table.referee.do(SetPaperPlayer(table.zoe.id, ""))
    assert unmarked.text == "Zoë is no longer played on paper."
    for entry, name in ((unmarked, "Ida"), (marked, "")):
        table.referee.do(Undo(entry.id))
        table.refresh()
        assert table.zoe.paper_player == name


@pytest.mark.parametrize(("name", "why"), [(" ", "Type the player"), ("x" * 81, "too long")])
def test_a_bad_name_is_refused_beside_its_field(table, name, why):
    reply = table.referee.post("set_paper_player", table.zoe.id, data={"paper_player": name})
    assert reply.status_code == 422
    assert why in reply.text
    assert 'data-field="paper_player"' in reply.text


def test_the_referee_makes_a_character_for_a_player_with_no_account(table, stock):
    table.referee.post("random_character", data={"paper_player": "Ida"})
    made = Character.objects.latest("id")
    assert (made.paper_player, made.status) == ("Ida", "active")
    assert made.player_id == table.referee.member.id


def test_a_player_cannot_make_one_on_paper(table, stock):
    with pytest.raises(Forbidden):
        table.anna.do(MakeRandomCharacter(paper_player="Ida"))


def test_a_character_handed_to_someone_with_an_account_is_no_longer_on_paper(table):
    table.referee.do(SetPaperPlayer(table.zoe.id, "Ida"))
    table.referee.do(HandOver(table.zoe.id, table.anna.member.id))
    table.refresh()
    assert table.zoe.paper_player == ""
