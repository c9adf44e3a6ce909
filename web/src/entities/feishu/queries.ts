/** Loads the Feishu bridge's state. No event reports its health, so its page polls while open. */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { liveQuery } from "@/sync/live";

const POLLED = { staleTime: 0, refetchInterval: 2000 };

export const feishuQuery = queryOptions({
  queryKey: ["feishu", "state"],
  queryFn: () => ok(api.GET("/feishu")),
  ...POLLED,
});

export const failuresQuery = queryOptions({
  queryKey: ["feishu", "failures"],
  queryFn: () => items(api.GET("/feishu/failures")),
  ...POLLED,
});

/**
 * Loads which channels are mirrored. It reloads on the notice that a channel gets when its binding
 * begins or ends.
 */
export const bindingsQuery = liveQuery({
  queryKey: ["feishu", "bindings"],
  load: () => items(api.GET("/feishu/bindings")),
  outdatedBy: (frame) =>
    frame.type === "message.created"
      ? frame.data.notice === "bridge_bound" || frame.data.notice === "bridge_unbound"
      : frame.type === "conversation.member_added" && frame.data.conversation.private,
});
