/**
 * Reloads the app after the server was upgraded, or after a script failed to download, which a
 * browser does not retry. It waits for the next change of view, since reloading sooner could lose
 * what is being typed.
 */
import { useRouter } from "@tanstack/react-router";
import { useEffect } from "react";
import { create } from "zustand";
import { useConnection } from "@/sync/connection";

const useDownloads = create(() => ({ missed: false }));

export function useUpgrade() {
  const router = useRouter();
  useEffect(() => {
    let outdated = Promise.resolve(false);
    const noteMiss = () => useDownloads.setState({ missed: true });
    addEventListener("vite:preloadError", noteMiss);
    // An upgrade restarts the server, which drops the connection.
    const stopWatching = useConnection.subscribe(({ dropped }, before) => {
      if (before.dropped && !dropped) outdated = isOutdated();
    });
    const stopWaiting = router.subscribe("onResolved", ({ pathChanged }) => {
      void outdated.then((found) => {
        const reloadHelps = useDownloads.getState().missed && !useConnection.getState().dropped;
        if ((found || reloadHelps) && pathChanged) location.reload();
      });
    });
    return () => {
      removeEventListener("vite:preloadError", noteMiss);
      stopWatching();
      stopWaiting();
    };
  }, [router]);
  const { missed } = useDownloads();
  const dropped = useConnection((connection) => connection.dropped);
  return { reloadHelps: missed && !dropped };
}

/**
 * Whether the server now serves another build. The script's file name holds a hash of all that it
 * loads.
 */
async function isOutdated(): Promise<boolean> {
  const running = document.querySelector("script[src]")?.getAttribute("src") ?? "";
  try {
    const page = await fetch("/");
    return page.ok && !(await page.text()).includes(running);
  } catch {
    return false; // The connection is gone again, and its return asks anew.
  }
}
