/** Runs a chat command. */
import { api, ok } from "@/api";

export function runCommand(conversation_id: string, text: string) {
  const params = { path: { conversation_id } };
  return ok(api.POST("/conversations/{conversation_id}/commands", { params, body: { text } }));
}
