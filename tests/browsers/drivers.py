"""WebKit and Firefox, as Debian packages them. Playwright drives only builds of its own.

Both take the commands of the WebDriver standard: WebKit over HTTP, Firefox over Marionette.
Each sends every request to a proxy on this machine, so neither can reach anything else.
"""

import json
import os
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil

from tests.fixtures.server import free_port, wait_until

# The standard's commands: each one's name in Marionette, and its address over HTTP.
COMMANDS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementClear": "element/{id}/clear",
    "ElementSendKeys": "element/{id}/value",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "SetTimeouts": "timeouts",
}
PATIENCE = 180
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class DriverError(Exception):
    """The browser refused a command."""


@contextmanager
def _running(command, home, **variables):
    """With a home folder of its own, where its output is also kept."""
    with (home / "output.txt").open("w") as output:
        process = psutil.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"} | variables,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        yield
    finally:
        family = [*process.children(recursive=True), process]
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        for each in psutil.wait_procs(family, timeout=3)[1]:
            with suppress(psutil.NoSuchProcess):
                each.kill()


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), PATIENCE)


@contextmanager
def webkit(home, proxy_port):
    """Gives `send(command, **parameters)`."""
    port = free_port()
    address, proxy = f"http://127.0.0.1:{port}", f"127.0.0.1:{proxy_port}"
    # The toolbar would keep the window wider than a phone.
    _write(home / ".config/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0; margin: 0 }")
    # Two that start together could pick the same display, so each takes its port's number.
    screen = ["xvfb-run", f"--server-num={port}", "--server-args=-screen 0 1400x1100x24"]
    # With no graphics card, compositing is emulated at great cost.
    plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "TMPDIR": str(home)}
    with (
        _running([*screen, "WebKitWebDriver", f"--port={port}"], home, **plain),
        httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as http,
    ):

        def ask(path, parameters):
            reply = http.post(path, json=parameters)
            if reply.is_error:
                raise DriverError(reply.text)
            return reply.json()["value"]

        def send(command, **parameters):
            return ask(f"/session/{session}/{COMMANDS[command].format(**parameters)}", parameters)

        wait_until(lambda: _connect(port), PATIENCE).close()
        wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}}
        session = ask("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        yield send


@contextmanager
def firefox(home, proxy_port):
    """Gives `send(command, **parameters)`."""
    port = free_port()
    preferences = QUIET_FIREFOX | {"marionette.port": port, "network.proxy.type": 1}
    preferences["toolkit.legacyUserProfileCustomizations.stylesheets"] = True
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = proxy_port
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    _write(home / "user.js", "".join(lines))
    # The toolbar would keep the window wider than a phone.
    _write(
        home / "chrome/userChrome.css", "* { min-width: 0 !important } toolbox { display: none }"
    )
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", str(home)]
    with (
        _running(command, home, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"),
        wait_until(lambda: _connect(port), PATIENCE) as line,
        line.makefile("rb") as replies,
    ):

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            if error:
                raise DriverError(f"{error['error']}: {error['message']}")
            return result.get("value", result) if isinstance(result, dict) else result

        receive()
        send("NewSession")
        yield send
