"""One person in Firefox or WebKit, and what they often do in the app."""

import base64

from tests.browser.screens import LOOKS, TOO_SMALL, TOO_WIDE, ZOOMS
from tests.kit.waiting import until
from tests.kit.webdriver.targets import ELEMENT, ENTER, Target


class Visitor(Target):
    def __init__(self, browser, device):
        super().__init__(browser)
        self.browser, self.device = browser, device
        self.dialog = self.find("dialog")
        self.panel = self.find("complementary")
        self.composer = self.field("Message #general")
        self.activity = self.find("region", "Agents at work")

    def go(self, url):
        self.browser.post("/url", url=url)

    def reload(self):
        self.browser.post("/refresh")

    def sees(self, text, within=None):
        """Wait for the text, and check that the screen that shows it fits the device."""
        (within or self).text(text).appears()
        probes = [TOO_WIDE, TOO_SMALL, ZOOMS] if self.device.touch else [TOO_WIDE]
        script = f"return [{', '.join(probes)}].flatMap((probe) => probe())"
        # What changes under a probe can look faulty for a moment. A real fault stays.
        for _ in range(LOOKS):
            if not (faults := self.browser.run(script)):
                return
        raise AssertionError("\n".join([f"On the screen with {text!r}:", *faults]))

    def sidebar(self):
        """On a phone, this opens it."""
        if self.device.touch:
            self.button("Open the sidebar").press()
        return self.find("navigation")

    def turn_to(self, page):
        self.sidebar().find("link", text=page).press()

    def send(self, text, within=None):
        composer = within.field() if within else self.composer
        composer.fill(text)
        self.submit(within)

    def submit(self, within=None):
        """By the button on a phone, and by Enter at a desk."""
        send = (within or self).button("Send")
        send.comes_to("it.disabled", False)
        if self.device.touch:
            send.press()
        else:
            self.press_keys(ENTER)

    def press_keys(self, keys):
        """Type into whatever has the focus."""
        focused = self.browser.get("/element/active")
        self.browser.post(f"/element/{focused[ELEMENT]}/value", text=keys)

    def compose(self, characters):
        """Write through GTK's own input method, and confirm each character with Enter."""
        for character in characters:
            self.browser.press_on_keyboard("ctrl+shift+u", *f"{ord(character):x}", "Return")

    def attach(self, path):
        """No driver can work the system's file chooser, so the file goes to the field behind it."""
        self.button("Attach files").appears()
        chooser = self.browser.post("/element", using="css selector", value="[type=file]")
        self.browser.post(f"/element/{chooser[ELEMENT]}/value", text=str(path))

    def has_downloaded(self, name, content):
        def saved():
            return [path.read_bytes() for path in self.browser.home.rglob(name)] == [content]

        until(saved, f"{name} to be saved")

    def faults(self):
        return self.browser.run("return faults()")

    def save_screenshot(self, path):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(base64.b64decode(self.browser.get("/screenshot")))
