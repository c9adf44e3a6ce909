/** Loads a chat service's bridge. No event reports its health, so its page polls while open. */
import { queryOptions } from "@tanstack/react-query";
import { api, items, ok } from "@/api";
import { liveQuery } from "@/sync/live";

export const SERVICES = ["slack", "feishu"] as const;
export type Service = (typeof SERVICES)[number];

const POLLED = { staleTime: 0, refetchInterval: 2000 };

export const slackQuery = queryOptions({
  queryKey: ["slack", "state"],
  queryFn: () => ok(api.GET("/slack")),
  ...POLLED,
});

export const feishuQuery = queryOptions({
  queryKey: ["feishu", "state"],
  queryFn: () => ok(api.GET("/feishu")),
  ...POLLED,
});

export const failuresQuery = (service: Service) =>
  queryOptions({
    queryKey: [service, "failures"],
    queryFn: () => items(api.GET(`/${service}/failures`)),
    ...POLLED,
  });

/**
 * Loads which channels are mirrored. It reloads on the notice that a channel gets when its binding
 * begins or ends.
 */
export const bindingsQuery = (service: Service) =>
  liveQuery({
    queryKey: [service, "bindings"],
    load: () => items(api.GET(`/${service}/bindings`)),
    outdatedBy: (frame) =>
      frame.type === "message.created"
        ? frame.data.notice === "bridge_bound" || frame.data.notice === "bridge_unbound"
        : frame.type === "conversation.member_added" && frame.data.conversation.private,
  });
