/** The URLs of an agent's sessions, and of a project's terminal sessions. */
import { linkOptions } from "@tanstack/react-router";

export function linkToSessions(agentId: string, archived?: true) {
  return linkOptions({
    to: "/agents/$agentId/sessions",
    params: { agentId },
    search: { archived },
  });
}

export function linkToTerminalSessions(projectId: string) {
  return linkOptions({ to: "/projects/$projectId/terminal", params: { projectId } });
}

export function linkToTerminalSession(projectId: string, engine: string, key: string) {
  return linkOptions({
    to: "/projects/$projectId/terminal/$engine/$key",
    params: { projectId, engine, key },
  });
}
