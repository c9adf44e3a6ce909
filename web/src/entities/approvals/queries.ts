/** Loads the approvals and questions that agents have put to the signed-in person. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, items } from "@/api";
import { liveQuery } from "@/sync/live";
import { applyToApprovals } from "./reducers";

export const approvalsQuery = liveQuery({
  queryKey: ["approvals"],
  load: () => items(api.GET("/approvals")),
  apply: applyToApprovals,
});

export function useApprovals() {
  return useSuspenseQuery(approvalsQuery).data;
}
