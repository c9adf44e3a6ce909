"""Starts the system's Firefox or WebKitGTK under its WebDriver, on a screen of its own."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.kit.processes import Process
from tests.kit.waiting import PATIENCE_SECONDS, until

GECKODRIVER = Path(__file__).parents[3] / ".cache" / "geckodriver" / "bin" / "geckodriver"

# Neither browser's window gets as narrow as a phone until its toolbar gives way.
SETTINGS_FILES = {
    "profile/chrome/userChrome.css": ":root { min-width: 0 !important }"
    "#navigator-toolbox { display: none }",
    ".config/gtk-3.0/gtk.css": "* { min-width: 0; padding: 0; margin: 0; border: 0 }",
    # Both take this for a wish for reduced motion.
    ".config/gtk-3.0/settings.ini": "[Settings]\ngtk-enable-animations=0\n",
}
FIREFOX_PREFERENCES = {
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "focusmanager.testmode": False,  # In that mode, no input method is used.
    "browser.download.alwaysOpenPanel": False,
    # geckodriver turns off updates, telemetry and most else that calls out. This is the rest.
    "app.normandy.enabled": False,
    "messaging-system.rsexperimentloader.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
}
FIREFOX_TOUCH_SCREEN = {"ui.primaryPointerCapabilities": 1, "ui.allPointerCapabilities": 1}


@dataclass(frozen=True)
class Device:
    width: int
    height: int
    dark: bool = False
    touch: bool = False


class DriverError(Exception):
    def __init__(self, error, message, **_):
        super().__init__(f"{error}: {message}")
        self.code = error


class Browser:
    """A WebDriver session. Its commands are those of https://www.w3.org/TR/webdriver2/."""

    def __init__(self, http, capabilities, environment):
        self.home = Path(environment["HOME"])
        self._http, self._environment, self._session = http, environment, "/session"
        started = self.post("", capabilities={"alwaysMatch": capabilities})
        self._session += f"/{started['sessionId']}"

    def get(self, command):
        return _value(self._http.get(self._session + command))

    def post(self, command, **body):
        return _value(self._http.post(self._session + command, json=body))

    def run(self, script, *arguments):
        """Run the body of a function in the page, and return what it returns or promises.

        If another page loads meanwhile, a driver answers null or fails, and it runs again there.
        """
        in_a_list = f"return Promise.all([(() => {{ {script} }})()])"

        def attempt():
            try:
                return self.post("/execute/sync", script=in_a_list, args=arguments)
            except DriverError as error:
                if "unload" not in str(error):
                    raise
                return None

        return until(attempt, "the page to stay")[0]

    def press_on_keyboard(self, *keys):
        """Press keys on the screen's own keyboard. WebDriver's pass by the input method."""
        subprocess.run(["xdotool", "key", *keys], env=self._environment, check=True)

    def take_keyboard(self):
        """With no window manager, nothing else gives the window the keyboard."""
        command = ["xdotool", "search", "--sync", "--onlyvisible", "--name", ".", "windowfocus"]
        subprocess.run([*command, "--sync"], env=self._environment, check=True)


@contextmanager
def open_browser(name, device, home):
    """`name` is "firefox" or "webkit". All that the browser stores goes in the folder `home`."""
    for path, text in SETTINGS_FILES.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(text)
    with ExitStack() as cleanup:
        environment = {
            "PATH": os.defpath,
            "HOME": str(home),
            "TMPDIR": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": cleanup.enter_context(_screen(home)),
            "GTK_THEME": "Adwaita:dark" if device.dark else "Adwaita",
            "GTK_IM_MODULE": "gtk-im-context-simple",
            "NO_AT_BRIDGE": "1",
        }
        # Whatever is not for loopback goes to a proxy at which nothing listens.
        nowhere = f"127.0.0.1:{cleanup.enter_context(_reserved_port())}"
        program, capabilities = _firefox(device, home, nowhere) if name == "firefox" else _webkit()
        http = cleanup.enter_context(_driver(program, environment, home))
        browser = Browser(http, capabilities, environment)
        browser.post("/timeouts", script=PATIENCE_SECONDS * 1000)
        browser.post("/window/rect", x=0, y=0, width=device.width, height=device.height)
        browser.take_keyboard()
        yield browser


def _firefox(device, home, proxy):
    options = {
        "binary": _installed("firefox-esr", "firefox"),
        "args": ["-profile", str(home / "profile")],
        "prefs": FIREFOX_PREFERENCES | (FIREFOX_TOUCH_SCREEN if device.touch else {}),
    }
    return _installed(GECKODRIVER, "geckodriver"), {
        "moz:firefoxOptions": options,
        "proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
    }


def _webkit():
    """Its driver knows where its browser is, and that calls nobody by itself."""
    return _installed("WebKitWebDriver"), {}


@contextmanager
def _screen(home):
    # Larger than any window, or Firefox would start maximized and wait for a window manager.
    options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    screen = Process([_installed("Xvfb"), *options], home / "screen.log", env={"PATH": os.defpath})
    try:
        yield ":" + screen.expect(r"(?m)^(\d+)\n")[1]
    finally:
        screen.stop()


@contextmanager
def _driver(program, environment, home):
    with _reserved_port() as port, ExitStack() as cleanup:
        driver = Process([program, f"--port={port}"], home / "driver.log", env=environment)
        cleanup.callback(driver.close)
        url = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=url, trust_env=False, timeout=2 * PATIENCE_SECONDS) as http:
            driver.until(lambda: _answers(http), "the driver to answer")
            yield http


@contextmanager
def _reserved_port():
    """Bound but not listening: no other test is given it, and yet a driver can listen on it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def _answers(http):
    with suppress(httpx.ConnectError):
        return http.get("/status").is_success


def _installed(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"{names[-1]} is not on PATH. scripts/test --all installs it."
    return program


def _value(response):
    value = response.json()["value"]
    if response.is_error:
        raise DriverError(**value)
    return value
