/** How frames change machines and their projects. */
import type { Frame, Machine } from "@/api";
import { each, put } from "@/sync/lists";

export function applyToMachines(machines: Machine[], frame: Frame): Machine[] {
  switch (frame.type) {
    case "machine.created":
    case "machine.updated":
      return put(machines, frame.data);
    case "machine.presence": {
      const { machine_id, online } = frame.data;
      return each(machines, (machine) =>
        machine.id === machine_id ? { ...machine, online } : machine,
      );
    }
    default:
      return machines;
  }
}
