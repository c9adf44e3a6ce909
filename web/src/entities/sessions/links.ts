/** The URL of an agent's sessions. */
import { linkOptions } from "@tanstack/react-router";

export function linkToSessions(agentId: string, archived?: true) {
  return linkOptions({
    to: "/agents/$agentId/sessions",
    params: { agentId },
    search: { archived },
  });
}
