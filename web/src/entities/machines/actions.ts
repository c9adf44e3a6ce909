/** The requests that change one's machines. */
import { api, ok, type Machine } from "@/api";
import { write } from "@/sync/live";

export function revokeMachine(machine: Machine) {
  const request = api.DELETE("/machines/{machine_id}/token", {
    params: { path: { machine_id: machine.id } },
  });
  return write(ok(request), () => ({
    type: "machine.updated",
    data: { ...machine, revoked: true, online: false },
  }));
}
