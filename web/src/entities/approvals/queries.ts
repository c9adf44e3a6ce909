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

/** The approvals that wait for the signed-in person. */
export function useApprovals() {
  return useSuspenseQuery(approvalsQuery).data;
}
