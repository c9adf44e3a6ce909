/** Notes a page's errors and the violations of its policy, in storage that outlasts a reload. */
window.faults = () => JSON.parse(sessionStorage.getItem("faults") ?? "[]");
{
  const note = (fault) => sessionStorage.setItem("faults", JSON.stringify([...faults(), fault]));
  const describe = (thrown) => `${thrown} ${thrown?.stack ?? ""}`;
  addEventListener("error", ({ message, error }) =>
    note(`Uncaught: ${describe(error ?? message)}`),
  );
  addEventListener("unhandledrejection", ({ reason }) => note(`Unhandled: ${describe(reason)}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    note(`Blocked: ${blockedURI}, by ${violatedDirective}`),
  );
  // React reports here what an error boundary has caught.
  const log = console.error;
  console.error = (...parts) => {
    note(`Logged: ${parts.map(describe).join(" ")}`);
    log(...parts);
  };
}
