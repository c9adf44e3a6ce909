/** Applies the server's events to the cached machines. */
import type { Frame, Machine } from "@/api";
import { updateEach, upsert } from "@/sync/lists";

export function applyToMachines(machines: Machine[], frame: Frame): Machine[] {
  switch (frame.type) {
    case "machine.created":
    case "machine.updated":
      return upsert(machines, frame.data);
    case "machine.presence": {
      const { machine_id, online } = frame.data;
      return updateEach(machines, (machine) =>
        machine.id === machine_id ? { ...machine, online } : machine,
      );
    }
    default:
      return machines;
  }
}
