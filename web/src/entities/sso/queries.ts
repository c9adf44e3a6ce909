/** Loads the ways to sign in. They have no events, so they are loaded at each visit. */
import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, ok } from "@/api";

export const ssoQuery = queryOptions({
  queryKey: ["sso"],
  queryFn: () => ok(api.GET("/sso")),
  staleTime: 0,
});

/** What someone who is not signed in may know of a workspace. No name means the server's first. */
export function serverQueryFor(workspace: string) {
  return queryOptions({
    queryKey: ["server", workspace],
    queryFn: () => ok(api.GET("/server", { params: { query: workspace ? { workspace } : {} } })),
    placeholderData: keepPreviousData,
  });
}
