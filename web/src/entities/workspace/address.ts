/** Loads the server's address. It has no events, so it is loaded at each visit. */
import { queryOptions } from "@tanstack/react-query";
import { api, ok } from "@/api";

export const addressQuery = queryOptions({
  queryKey: ["address"],
  queryFn: () => ok(api.GET("/address")),
  staleTime: 0,
  // People run `ally phone` in a terminal, and then come back to this window.
  refetchOnWindowFocus: true,
});
