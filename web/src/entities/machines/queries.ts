/** Loads the signed-in person's machines. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, items } from "@/api";
import { isReconnection, liveQuery } from "@/sync/live";
import { applyToMachines } from "./reducers";

export const machinesQuery = liveQuery({
  queryKey: ["machines"],
  load: () => items(api.GET("/machines")),
  apply: applyToMachines,
  outdatedBy: isReconnection,
});

export function useMachines() {
  return useSuspenseQuery(machinesQuery).data;
}
