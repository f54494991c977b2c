from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


def test_a_token_is_made_used_and_revoked(table, phone):
    page = phone(table.anna.user, "/accounts/")
    page.get_by_text("New token", exact=True).click()
    page.get_by_label("What will use it").fill("Dice bot")
    page.get_by_role("button", name="Make a token").click()
    bearer = {"Authorization": f"Bearer {page.locator('#new-token code').inner_text()}"}
    assert_accessible(page)
    assert page.request.get("/api/v1/campaigns", headers=bearer).status == 200
    page.get_by_role("button", name="Revoke Dice bot").click()
    expect(page.locator("#new-token")).to_have_count(0)
    assert page.request.get("/api/v1/campaigns", headers=bearer).status == 401
    page.get_by_role("link", name="the API").click()
    expect(page.get_by_role("heading", name="Change gold")).to_be_visible()
    assert_accessible(page)
