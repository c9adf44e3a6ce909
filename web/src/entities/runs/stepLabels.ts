/** Makes the one-line label of a command or tool call in a transcript. */

// Matches JSON escapes: those of control characters, or else an escaped sign, in the group.
const ESCAPE = /(?:\\[bfnrt]|\\u00[01][\da-f])+|\\(.)/g;

const TOOL_PHRASES = [
  ["startSubagent", ["spawn_agent", "subagent_started", "Agent", "task"]],
  ["messageSubagent", ["send_input", "followup_task", "resume_agent", "subagent_interacted"]],
  ["awaitSubagents", ["wait", "subagent_completed"]],
  ["stopSubagent", ["interrupt_agent", "close_agent", "subagent_interrupted"]],
  ["searchWeb", ["web_search"]],
  ["viewImage", ["image_view"]],
  ["generateImage", ["generate_image"]],
] as const;

/** Returns the phrase for one of an engine's own tools, whose name would say little. */
export function toolPhrase(name: string) {
  return TOOL_PHRASES.find(([, names]) => names.some((each) => each === name))?.[0];
}

/**
 * Returns a command without the shell that engines wrap it in. Never use it for an approval, which
 * must show everything.
 */
export function commandLabel(command: string): string {
  return /^\S*sh -l?c (['"]?)(.*)\1$/s.exec(command)?.[2] ?? command;
}

/**
 * Returns the string values among a tool's arguments. These may be truncated JSON, or plain text.
 */
export function argumentsLabel(input: string): string {
  const start = input.slice(0, 1000);
  if (!start.startsWith("{")) return start;
  const strings = [...start.matchAll(/"((?:[^"\\]|\\.)*)("\s*:|"|$)/g)];
  return strings
    .filter(([, , end]) => !end?.endsWith(":"))
    .map(([, text = ""]) => text.replaceAll(ESCAPE, (_, sign?: string) => sign ?? " "))
    .join(" · ");
}
