/** Withdraws an allowance. The list is then loaded again, even after a refusal. */
import { api, ok } from "@/api";
import { cache } from "@/sync/cache";
import { ALLOWED } from "./queries";

export function withdrawAllowance(project_id: string, allowance_id: string) {
  const params = { path: { project_id, allowance_id } };
  return ok(api.DELETE(`${ALLOWED}/{allowance_id}`, { params })).finally(() =>
    cache.invalidateQueries({ queryKey: ["allowed", project_id] }),
  );
}
