"""OpenCode, driven over ACP. Its HTTP API, in the same process, supplies what ACP leaves out."""
