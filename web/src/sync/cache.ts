/**
 * The one cache of server state. Frames from the event socket keep it current, so nothing in it
 * expires.
 */
import { QueryClient, type QueryFunction, type QueryKey } from "@tanstack/react-query";
import { ApiError } from "@/api";

export const cache = new QueryClient({
  defaultOptions: {
    // "always": a server on this computer answers while the browser calls itself offline.
    queries: {
      staleTime: Infinity,
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.retryable,
    },
    mutations: { networkMode: "always" },
  },
});

/** Loads what is on screen again, and forgets the rest. Call it when frames were missed. */
export function reloadCache(): void {
  cache.removeQueries({ type: "inactive" });
  void cache.invalidateQueries();
}

/** Loads a query unless it is cached, so that a screen can open without a loading state. */
export function preload<State, Key extends QueryKey>(query: {
  queryKey: Key;
  queryFn?: QueryFunction<State, Key>;
}) {
  return cache.query({ ...query, staleTime: "static" });
}
