/** Joins the event socket to the cache while a person is signed in. */
import { useEffect, useEffectEvent, useState } from "react";
import { API_PREFIX } from "@/api";
import { revealsHistory } from "@/entities/conversations/reducers";
import { reloadCache } from "./cache";
import { useConnection } from "./connection";
import { isReconnection, receive } from "./live";
import { EventSocket } from "./socket";

export function useEvents(meId: string, loadedAt: number, onSignedOut: () => void) {
  const [start] = useState(loadedAt);
  const [offline, setOffline] = useState(false);
  const signedOut = useEffectEvent(onSignedOut);

  useEffect(() => {
    const url = `${location.origin.replace("http", "ws")}${API_PREFIX}/events`;
    const socket = new EventSocket(url, start, {
      onFrame(frame) {
        receive(frame);
        if (isReconnection(frame)) useConnection.setState({ dropped: false });
        if (revealsHistory(frame, meId)) reloadCache();
      },
      onDropped: () => useConnection.setState({ dropped: true }),
      onOffline: setOffline,
      onGap: reloadCache,
      onSignedOut: () => signedOut(),
    });
    const open = () => socket.open();
    const listening = new AbortController();
    addEventListener("online", open, listening);
    addEventListener("focus", open, listening);
    open();
    return () => {
      listening.abort();
      socket.close();
      useConnection.setState({ dropped: false });
    };
  }, [meId, start]);

  return { offline };
}
