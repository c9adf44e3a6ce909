/** The requests that stop a run, steer it, or continue it. */
import { api, ok, type Engine } from "@/api";
import { write } from "@/sync/live";

export function cancelRun(run_id: string) {
  const request = api.POST("/runs/{run_id}/cancel", { params: { path: { run_id } }, body: {} });
  return write(ok(request), (data) => ({ type: "run.updated", data }));
}

export function steerRun(run_id: string) {
  const request = api.POST("/runs/{run_id}/steer", { params: { path: { run_id } }, body: {} });
  return write(ok(request), (data) => ({ type: "run.updated", data }));
}

export function continueRun(run_id: string, engine?: Engine) {
  const params = { path: { run_id } };
  const request = api.POST("/runs/{run_id}/continue", { params, body: { engine } });
  return write(ok(request), (data) => ({ type: "run.updated", data }));
}
