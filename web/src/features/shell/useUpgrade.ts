/** An app left open outlives its server's release. It takes the new one at its next change of view. */
import { useRouter } from "@tanstack/react-router";
import { useEffect } from "react";
import { useConnection } from "@/sync/connection";

export function useUpgrade(): void {
  const router = useRouter();
  useEffect(() => {
    let outdated = Promise.resolve(false);
    // An upgrade restarts the server, which drops the connection.
    const stopWatching = useConnection.subscribe(({ dropped }, before) => {
      if (before.dropped && !dropped) outdated = isOutdated();
    });
    const stopWaiting = router.subscribe("onResolved", ({ pathChanged }) => {
      void outdated.then((found) => {
        if (found && pathChanged) location.reload();
      });
    });
    return () => {
      stopWatching();
      stopWaiting();
    };
  }, [router]);
}

/** The name of the app's script holds a hash of all that it loads. */
async function isOutdated(): Promise<boolean> {
  const running = document.querySelector("script[src]")?.getAttribute("src") ?? "";
  try {
    const page = await fetch("/");
    return page.ok && !(await page.text()).includes(running);
  } catch {
    return false; // The connection is gone again, and its return asks anew.
  }
}
