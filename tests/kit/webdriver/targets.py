"""Things on a page, known by role, label and text. Each action waits until it can be done."""

from tests.kit.waiting import until
from tests.kit.webdriver.browsers import DriverError

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id.
ENTER, ESCAPE, CONTROL = "\ue007", "\ue00c", "\ue009"
# What a driver answers while the page is still changing.
NOT_YET = {"stale element reference", "element click intercepted", "element not interactable"}


class Target:
    def __init__(self, browser, steps=()):
        self._browser, self._steps = browser, steps

    def __str__(self):
        return " > ".join(" ".join(filter(None, step.values())) for step in self._steps)

    def find(self, role=None, name=None, text=None):
        """What lies within, has this role and exactly this name, and holds this text."""
        return Target(self._browser, (*self._steps, {"role": role, "name": name, "text": text}))

    def button(self, name):
        return self.find("button", name)

    def link(self, name):
        return self.find("link", name)

    def field(self, label=None):
        return self.find("field", label)

    def text(self, text):
        return self.find(text=text)

    def row(self, text):
        return self.find("listitem", text=text)

    def message(self, text):
        return self.find("article", text=text)

    def count(self):
        return len(self._elements())

    def appears(self):
        until(self.count, self)

    def disappears(self):
        until(lambda: not self.count(), f"{self} to go")

    def read(self, expression):
        """The value of a JavaScript expression, in which `it` is the one element."""
        script = f"const [it] = arguments; return Promise.all([{expression}])"
        return self._once_ready(lambda it: self._browser.run(script, it))[0]

    def comes_to(self, expression, value):
        until(lambda: self.read(expression) == value, f"{expression} of {self} to be {value!r}")

    def press(self):
        self._once_ready(self._click)

    def fill(self, text):
        self.press()
        self.type(f"{CONTROL}a")
        self.type(text)

    def type(self, keys):
        self._once_ready(lambda it: self._command(it, "value", text=keys))

    def drag_to(self, place):
        """With a mouse, in several moves, as a hand does."""
        start, end = self.read("it"), place.read("it")
        moves = [(start, 0), (start, 10), (end, -10), (end, 0)]
        first, *rest = (
            {"type": "pointerMove", "origin": over, "x": x, "y": 0, "duration": 100}
            for over, x in moves
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self._browser.post("/actions", actions=[mouse])

    def choose(self, label):
        """Pick an option of a native list."""
        option = self.read(f"[...it.options].find((option) => option.text === {label!r})")
        self._command(option, "click")

    def _click(self, element):
        if not self._browser.run("return targets.aim(arguments[0])", element):
            return False
        try:
            self._command(element, "click")
        finally:
            missed = self._browser.run("return window.targets?.missed()")
        return not missed

    def _command(self, element, command, **body):
        self._browser.post(f"/element/{element[ELEMENT]}/{command}", **body)
        return True

    def _elements(self):
        script = "return window.axe && document.body ? targets.find(arguments[0]) : []"
        return self._browser.run(script, self._steps)

    def _once_ready(self, action):
        def attempt():
            elements = self._elements()
            try:
                return len(elements) == 1 and action(elements[0])
            except DriverError as error:
                if error.code not in NOT_YET:
                    raise
                return False

        return until(attempt, f"exactly one {self}, within reach")
