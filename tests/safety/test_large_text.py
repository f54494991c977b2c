"""A small phone whose owner has set the text to 200%. The long walk checks every page."""

from tests.safety.small_screens import on_a_small_phone, overflows, unfold


def test_a_fighters_sheet_and_a_casters_keep_to_the_screen_and_their_numbers_whole(phone, world):
    table = world.table
    table.set(table.brannoc, gold=1200)
    page = phone(table.referee.user)
    for character_id in (world["scholar"], table.brannoc.id):
        page.goto(table.referee.url("sheet", character_id))
        unfold(page)
        with on_a_small_phone(page) as set_text:
            set_text(200)
            assert overflows(page) == []
    assert page.locator("#gold-now").inner_text() == "1,200"
