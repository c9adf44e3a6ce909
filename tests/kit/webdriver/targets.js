/** Finds elements by role, label and text, and sees to it that a click lands on the one meant. */
window.targets = (() => {
  const plain = (text) => text.replace(/\s+/g, " ").trim();
  const textOf = (element) => plain(element.innerText ?? "");

  function matches(element, { role, name, text }) {
    const { aria, dom } = axe.commons;
    if (role === "field" && !element.matches("input, textarea, select")) return false;
    if (role && role !== "field" && aria.getRole(element) !== role) return false;
    if (text && !textOf(element).includes(text)) return false;
    if (!dom.isVisibleToScreenReaders(element)) return false;
    return !name || plain(axe.commons.text.accessibleText(element)) === name;
  }

  /** Each step looks within what the one before it found. Of nested matches, the inner counts. */
  function find(steps) {
    axe.setup();
    try {
      return steps.reduce(
        (scopes, step) => {
          const within = new Set(scopes.flatMap((scope) => [...scope.querySelectorAll("*")]));
          const found = [...within].filter((element) => matches(element, step));
          return found.filter(
            (one) => !found.some((other) => other !== one && one.contains(other)),
          );
        },
        [document.body],
      );
    } finally {
      axe.teardown();
    }
  }

  // The page can move between the aim and the click. Such a click is dropped, and made again.
  let aimedAt, missed;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const guard = (event) => {
      if (!aimedAt || !event.isTrusted) return;
      missed ||= !aimedAt.contains(event.target);
      if (missed) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (type === "click") aimedAt = undefined;
    };
    addEventListener(type, guard, { capture: true });
  }

  return {
    find,
    /** Returns whether the element can be pressed, once the page has heard of the scrolling. */
    async aim(element) {
      element.scrollIntoView({ block: "nearest" });
      await new Promise(requestAnimationFrame);
      if (element.matches(":disabled, [aria-disabled=true]")) return false;
      [aimedAt, missed] = [element, false];
      return true;
    },
    /** Ends the aim, and returns whether its click went elsewhere. */
    missed() {
      aimedAt = undefined;
      return missed;
    },
  };
})();
