import pytest

from treasure_trek.hosting.public_site import settings_for

PROXIED = {"Host": "trek.example", "X-Forwarded-Proto": "https"}
pytestmark = pytest.mark.django_db


def publish(settings, url):
    for name, value in settings_for(url).items():
        setattr(settings, name, value)


def test_the_deployment_checks_pass_behind_an_https_proxy(installation):
    installation.environment["TREASURE_TREK_URL"] = "https://trek.example"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_behind_a_proxy_cookies_are_secure_and_other_hosts_are_refused(client, settings):
    publish(settings, "https://trek.example")
    page = client.get("/accounts/login/", headers=PROXIED)
    assert page.cookies["csrftoken"]["secure"]
    assert page["Strict-Transport-Security"] == "max-age=31536000"
    assert (
        client.get("/accounts/login/", headers=PROXIED | {"Host": "x.example"}).status_code == 400
    )
    plain = client.get("/rules/", headers={"Host": "trek.example"})
    assert plain["Location"] == "https://trek.example/rules/"
    assert client.get("/healthz", headers={"Host": "127.0.0.1:8000"}).status_code == 200


@pytest.mark.parametrize("url", [None, "http://192.168.1.20:8000"])
def test_on_a_home_network_plain_http_works_and_no_proxy_is_trusted(client, settings, url):
    publish(settings, url)
    page = client.get("/accounts/login/", headers=PROXIED | {"Host": "192.168.1.20:8000"})
    assert page.status_code == 200
    assert not page.cookies["csrftoken"]["secure"]
    assert not page.wsgi_request.is_secure()
