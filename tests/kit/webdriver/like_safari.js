/** Makes WebKitGTK act as Apple's builds of WebKit do, where the app could tell them apart. */
if (navigator.vendor.startsWith("Apple")) {
  // A pressed button, link or checkbox takes no focus unless it has a tabindex. What lies around
  // it does, or else nothing keeps it. See HTMLFormControlElement::isMouseFocusable in WebKit.
  addEventListener("mousedown", (event) => {
    const control = event.target.closest("button, a, [type=checkbox], [type=radio]");
    if (!control || control.hasAttribute("tabindex") || event.defaultPrevented) return;
    event.preventDefault();
    const around = control.closest("[tabindex]");
    if (around) around.focus({ preventScroll: true });
    else document.activeElement.blur();
  });

  // Both send the key that confirms a composition after its end, but only Safari names it.
  let justEnded = false;
  addEventListener("compositionend", () => (justEnded = true), { capture: true });
  const nameKey = (event) => {
    if (justEnded && event.keyCode === 229) Object.defineProperty(event, "key", { value: "Enter" });
    justEnded = false;
  };
  addEventListener("keydown", nameKey, { capture: true });

  // An iPhone has a finger for a pointer, and no notifications outside an installed app.
  if (innerWidth < 500) {
    delete window.Notification;
    const forFinger = (query) =>
      query.replace(/pointer: ?coarse/, "min-width: 0").replace(/hover: ?hover/, "max-width: 0");
    const match = matchMedia;
    window.matchMedia = (query) => match(forFinger(query));
    const rewrite = ({ media, cssRules = [] }) => {
      if (media) media.mediaText = forFinger(media.mediaText);
      for (const rule of cssRules) rewrite(rule);
    };
    for (const sheet of document.styleSheets) rewrite(sheet);
  }
}
