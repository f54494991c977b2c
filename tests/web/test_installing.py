import shutil

from tests.fixtures.browser import QUIET


def test_chromium_would_install_it(screens, production_server, tmp_path):
    """Chromium trusts this machine's own address as it does HTTPS, but installs nothing from an
    incognito window, which is what the other tests' pages are."""
    chromium = screens.browser.browser_type
    with chromium.launch_persistent_context(
        tmp_path, executable_path=shutil.which("chromium"), channel="chromium", args=QUIET
    ) as profile:
        page = profile.new_page()
        tools = profile.new_cdp_session(page)
        page.goto(f"{production_server.url}/healthz")
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        page.goto(f"{production_server.url}/accounts/login/")
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert profile.service_workers == []
