"""The check that a screen is accessible, and fits its device."""

from pathlib import Path

from playwright.sync_api import expect

from tests.kit.browser import PHONE

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
# Code and tables scroll sideways within their own frames, and a name may be cut short.
# So do a board's columns, except on a phone.
TOO_WIDE = """() => [...document.querySelectorAll(
        "*:not(pre, .prose > div, .truncate, [class*=sr-only])")]
    .filter((box) => box.tagName === "HTML" || getComputedStyle(box).overflowX != "visible")
    .filter((box) => !(box.matches("[data-columns]") && innerWidth > 767))
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.cloneNode().outerHTML)"""
# A control also reaches as far as its `::before`, and a checkbox as far as its label.
# A link within a sentence can be no taller than its line, so it is left out.
TOO_SMALL = """() => [...document.querySelectorAll(
        "a, button, input, select, summary, textarea, [role=menuitem], [role=option]")]
    .filter((control) => control.offsetParent && !control.matches(".prose a, p > .link"))
    .flatMap((control) => {
        const box = control.closest("label") ?? control, reach = getComputedStyle(box, "::before");
        const width = Math.max(box.offsetWidth, parseFloat(reach.width) || 0);
        const height = Math.max(box.offsetHeight, parseFloat(reach.height) || 0);
        return width < 44 || height < 44 ? `${width} by ${height} px: ${control.outerHTML}` : [];
    })"""
# An iPhone zooms the page in on a field whose text is under 16 px.
ZOOMS = """() => [...document.querySelectorAll(
        "input:not([type=checkbox], [type=radio], [type=file]), select, textarea")]
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => `Its text is under 16 px: ${field.cloneNode().outerHTML}`)"""
# Answers once the app has heard of it.
SCROLL_TO = "(row) => { row.scrollIntoView(); return new Promise(requestAnimationFrame) }"
LOOKS = 3
DEVICES = {"desk": {"color_scheme": "light"}, "phone": {"color_scheme": "dark", **PHONE}}


def check(visitor, device, text):
    page = visitor.page
    expect(visitor.text(text).first).to_be_visible()
    expect(page.locator("[role=status] > .animate-spin")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    probes = [SERIOUS, TOO_WIDE, *([TOO_SMALL, ZOOMS] if "has_touch" in device else [])]
    # What changes under a probe can look faulty for a moment. A real fault stays.
    for _ in range(LOOKS):
        if not (faults := [fault for probe in probes for fault in page.evaluate(probe)]):
            return
    raise AssertionError("\n".join([f"On the screen with {text!r}:", *faults]))


def tour(visitor, device, screens):
    """Checks the screen at each path, known by a text that the one before it does not have."""
    for path, text in screens.items():
        expect(visitor.text(text)).to_have_count(0)
        visitor.turn_to(path)
        check(visitor, device, text)
