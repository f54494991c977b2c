import re

import pytest
from django.test import Client

pytestmark = pytest.mark.usefixtures("inn", "guest")


def htmx(page="/inn/"):
    return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}


def keys(reply):
    return set(re.findall(r'name="key" value="([^"]+)"', reply.text))


def test_each_reply_has_one_new_key(client):
    first, second = client.get("/inn/"), client.get("/inn/")
    assert len(keys(first)) == len(keys(second)) == 1
    assert keys(first) != keys(second)


def test_a_page_is_private_and_under_the_policy(client):
    reply = client.get("/inn/")
    assert reply["Cache-Control"] == "private, no-cache"
    assert "HX-Request" in reply["Vary"]
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "Content-Encoding" not in reply
    assert client.get("/inn/", headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"


def test_typed_text_cannot_forge_a_marker(client, inn):
    inn.note = "<!--guard-->"
    assert "&lt;!--guard--&gt;</textarea>" in client.get("/inn/").text


def test_without_scripts_an_action_redirects_back_and_its_message_shows_once(client):
    reply = client.post("/inn/order/", {"ales": 2}, headers={"Referer": "/inn/?room=3"})
    assert reply.url == "/inn/?room=3"
    page = client.get(reply.url).text
    assert "Cheers &lt;all&gt;." in page
    assert 'aria-label="d20: 17, typed"' in page
    assert "Cheers" not in client.get(reply.url).text


def test_an_action_never_redirects_to_another_site(client):
    elsewhere = {"Referer": "https://elsewhere.example/inn/"}
    assert client.post("/inn/order/", {"ales": 1}, headers=elsewhere).url == "/"


def test_with_htmx_one_reply_holds_the_page_and_the_message(client):
    reply = client.post("/inn/order/", {"ales": 2}, headers=htmx("/inn/?room=3"))
    assert "Tab: 2 GP" in reply.text
    assert '<span id="room">3<' in reply.text
    assert "Cheers" in reply.text
    assert "<html" not in reply.text
    assert "HX-Push-Url" not in reply
    assert "Cheers" not in client.get("/inn/").text


def test_a_redirect_is_followed_and_its_address_pushed(client):
    reply = client.post("/inn/leave/", {"to": "/inn/trapdoor/"}, headers=htmx())
    assert reply["HX-Push-Url"] == "/inn/cellar/"


def test_a_page_that_is_gone_gives_way_to_the_one_above(client, inn):
    inn.has_cellar = False
    reply = client.post("/inn/order/", {"ales": 1}, headers=htmx("/inn/cellar/?room=3"))
    assert reply["HX-Push-Url"] == "/inn/"
    assert "Cheers" in reply.text


def test_with_htmx_a_refusal_is_only_the_errors(client):
    reply = client.post("/inn/order/", {"ales": 0}, headers=htmx())
    assert reply.status_code == 422
    assert 'data-field="ales"' in reply.text
    assert "<form" not in reply.text


def test_a_refusal_without_scripts_keeps_the_way_back_for_the_next_try(client):
    refused = client.post("/inn/order/", {"ales": "lots"}, headers={"Referer": "/inn/"})
    assert 'name="ales" value="lots"' in refused.text
    assert 'name="back" value="/inn/"' in refused.text
    again = {"ales": 1, "back": "/inn/"}
    assert client.post("/inn/order/", again, headers={"Referer": "/inn/order/"}).url == "/inn/"


@pytest.mark.parametrize(
    ("origin", "kept"), [("http://testserver", True), ("http://elsewhere.example", False)]
)
def test_a_stale_token_keeps_only_what_our_own_pages_sent(origin, kept, inn):
    strict = Client(enforce_csrf_checks=True)
    reply = strict.post("/inn/sign/", {"note": "A long tale"}, headers={"Origin": origin})
    assert reply.status_code == 403
    assert ("A long tale" in reply.text) == kept
    assert inn.note == ""


def test_too_large_a_form_is_explained(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    reply = client.post("/inn/sign/", {"note": "x" * 2000})
    assert reply.status_code == 413
    assert "Shorten it" in reply.text


def test_a_wrong_address_gets_our_own_page(client):
    reply = client.get("/nowhere/")
    assert (reply.status_code, "find nothing" in reply.text) == (404, True)


def test_a_fault_gets_our_own_page(client):
    client.raise_request_exception = False
    reply = client.post("/inn/sign/", {"version": "not a number"})
    assert (reply.status_code, "The ceiling gives way" in reply.text) == (500, True)
