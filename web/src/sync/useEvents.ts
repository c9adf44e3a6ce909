/** Feeds the event socket's frames into the cache while a person is signed in. */
import { useEffect, useEffectEvent, useState } from "react";
import { API_PREFIX, type Frame } from "@/api";
import { reloadCache } from "./cache";
import { useConnection } from "./connection";
import { isReconnection, receive } from "./live";
import { EventSocket } from "./socket";

interface Options {
  /** The event log's position when the app loaded. The socket resumes from there. */
  loadedAt: number;
  /** Whether a frame shows that events were missed, so that the whole cache must load again. */
  outdatesCache: (frame: Frame) => boolean;
  onSignedOut: () => void;
}

export function useEvents({ loadedAt, outdatesCache, onSignedOut }: Options) {
  const [start] = useState(loadedAt);
  const [offline, setOffline] = useState(false);
  const outdates = useEffectEvent(outdatesCache);
  const signedOut = useEffectEvent(onSignedOut);

  useEffect(() => {
    const url = `${location.origin.replace("http", "ws")}${API_PREFIX}/events`;
    const socket = new EventSocket(url, start, {
      onFrame(frame) {
        receive(frame);
        if (isReconnection(frame)) useConnection.setState({ dropped: false });
        if (outdates(frame)) reloadCache();
      },
      onDropped: () => useConnection.setState({ dropped: true }),
      onOffline: setOffline,
      onGap: reloadCache,
      onSignedOut: () => signedOut(),
    });
    const wake = () => socket.wake();
    const listening = new AbortController();
    addEventListener("online", wake, listening);
    addEventListener("focus", wake, listening);
    document.addEventListener("visibilitychange", wake, listening);
    socket.open();
    return () => {
      listening.abort();
      socket.close();
      useConnection.setState({ dropped: false });
    };
  }, [start]);

  return { offline };
}
