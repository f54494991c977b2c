"""Axe is spared the colours that it has passed, and no others."""

import pytest

from tests.fixtures.browser import axe_findings

# In each, only one thing differs from the page that has passed.
FAINT = {
    "text": "heading.style.color = 'light-dark(#eee, #222)'",
    "ground": "heading.parentElement.style.background = getComputedStyle(heading).color",
    "fading": "heading.parentElement.style.opacity = 0.1",
}


@pytest.mark.parametrize("change", FAINT.values(), ids=FAINT)
def test_a_page_that_has_passed_fails_once_its_heading_is_faint(phone, change):
    page, passed = phone(None, "/accounts/login/"), set()
    assert list(axe_findings(page, passed)) == []
    page.locator("h1").evaluate(f"(heading) => {{ {change} }}")
    for _ in range(2):
        assert "color-contrast" in "".join(axe_findings(page, passed))
