"""Opening an address in this machine's browser."""

import os
import sys
import threading
import webbrowser


def has_browser() -> bool:
    """Whether there is a graphical browser. Without one, `webbrowser` would start a text one."""
    return sys.platform == "darwin" or any(
        os.environ.get(name) for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    )


def open_in_browser(url: str) -> None:
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
