/** What the engines are called, and how their owners log in to them. */
import type { Engine } from "@/api";

export const ENGINE_NAMES: Record<Engine, string> = {
  codex: "Codex",
  opencode: "OpenCode",
  claude: "Claude Code",
  acp: "ACP",
};

export const ENGINES = Object.keys(ENGINE_NAMES) as Engine[];

export const LOGIN_COMMANDS: Partial<Record<Engine, string>> = {
  codex: "codex login",
  opencode: "opencode auth login",
  claude: "claude-agent-acp --cli auth login",
};
