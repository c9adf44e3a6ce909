/** Loads the server's public facts, and the open workspace. */
import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { api, ok } from "@/api";

export const serverQuery = queryOptions({
  queryKey: ["server"],
  queryFn: () => ok(api.GET("/server")),
});

export const workspaceQuery = queryOptions({
  queryKey: ["workspace"],
  queryFn: () => ok(api.GET("/workspace")),
});

export function useWorkspace() {
  return useSuspenseQuery(workspaceQuery).data;
}
