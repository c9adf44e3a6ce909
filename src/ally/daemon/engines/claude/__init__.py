"""Claude Code, driven through its ACP adapter."""
