"""The scripted model's other dialects: Chat Completions for OpenCode, Messages for Claude Code.

Each turns a request into the shape of the Responses API, and a step into its own stream.
"""

import json
import uuid

DELTA_CHARACTERS = 16


class Deed(dict):
    """A step that each engine has its own tool for. As a dict, it is Codex's."""

    def __init__(self, item, verb, *arguments):
        super().__init__(item)
        self.verb, self.arguments = verb, arguments


def dialect_at(path):
    """None for the Responses API."""
    return {"/v1/chat/completions": Chat, "/v1/messages": Messages}.get(path.partition("?")[0])


def is_aside(dialect, body):
    """Codex's terminal UI asks for a title too, in a session apart and at no fixed moment."""
    return dialect.is_aside(body) if dialect else "single-line task title" in json.dumps(body)


class _Dialect:
    def __init__(self, out, usage):
        self._out = out
        self._usage = usage
        self._calls = 0

    def send(self, step):
        if isinstance(step, Deed):
            self._call(*self._tool_for(step.verb, *step.arguments))
        elif step["type"] == "function_call":
            self._call(step["name"], json.loads(step["arguments"]))
        elif step["type"] == "reasoning":
            self._think(step["summary"][0]["text"], (step["content"] or [{}])[0].get("text"))
        else:
            text = step["content"][0]["text"]
            size = max(DELTA_CHARACTERS, len(text) // 200)
            self._say([text[start : start + size] for start in range(0, len(text), size)])


class Chat(_Dialect):
    @staticmethod
    def is_aside(body):
        """Whether OpenCode asks for a title, which is no part of any script."""
        return not body.get("tools") and "title generator" in json.dumps(body["messages"][0])

    @staticmethod
    def translate(headers, body):
        items = []
        for message in body["messages"]:
            if message["role"] == "tool":
                items.append({"type": "function_call_output", "output": message["content"]})
            else:
                items.append(_message(message["role"], message["content"]))
                items += message.get("tool_calls") or []
        return {**headers, "thread-id": headers.get("x-session-id")}, {
            "model": body["model"],
            "input": items,
            "tools": [{"type": "function", **tool["function"]} for tool in body.get("tools", [])],
            "reasoning": {"effort": body.get("reasoning_effort")},
        }

    def begin(self):
        self._delta(role="assistant")

    def end(self):
        tokens = {
            "prompt_tokens": self._usage["input_tokens"],
            "completion_tokens": self._usage["output_tokens"],
        }
        reason = "tool_calls" if self._calls else "stop"
        self._chunk({"delta": {}, "finish_reason": reason}, usage=tokens)
        self._out.write(b"data: [DONE]\n\n")

    def _tool_for(self, verb, first, second=None, third=None):
        return {
            "shell": ("bash", {"command": first, "description": "Run it"}),
            "leave": ("bash", {"command": f"# unsandboxed\n{first}", "description": "Run it"}),
            "read": ("read", {"filePath": first}),
            "write": ("write", {"filePath": first, "content": second}),
            "edit": ("edit", {"filePath": first, "oldString": second, "newString": third}),
            "delegate": (
                "task",
                {"description": first, "prompt": second, "subagent_type": "general"},
            ),
            "ask": ("question", {"questions": [first]}),
            "ally_tool": (f"ally_{first}", second),
            "mcp_tool": (f"{first}_{second}", {}),
        }[verb]

    def _say(self, pieces):
        for piece in pieces:
            self._delta(content=piece)

    def _think(self, summary, hidden):
        """This API has no summaries: what it sends is the model's raw reasoning."""
        self._delta(reasoning_content=hidden or summary)

    def _call(self, name, arguments):
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": self._calls, "id": _new_id("call"), "type": "function"}
        self._delta(tool_calls=[{**call, "function": function}])
        self._calls += 1

    def _delta(self, **delta):
        self._chunk({"delta": delta})

    def _chunk(self, choice, **fields):
        chunk = {"id": "chunk", "choices": [{"index": 0, **choice}], **fields}
        self._out.write(f"data: {json.dumps(chunk)}\n\n".encode())


class Messages(_Dialect):
    _blocks = 0

    @staticmethod
    def is_aside(body):
        """Whether Claude Code asks for a title or the like, which is no part of any script."""
        return not body.get("tools")

    @staticmethod
    def translate(headers, body):
        items = [_message("system", body.get("system"))]
        for message in body["messages"]:
            said = []
            for part in _parts(message["content"]):
                if part["type"] == "tool_result":
                    items.append(
                        {"type": "function_call_output", "output": part.get("content", "")}
                    )
                elif part["type"] == "tool_use":
                    items.append(part)
                elif part.get("text", "").startswith("<system-reminder>"):
                    items.append(_message("system", [part]))
                else:
                    said.append(part)
            items += [_message(message["role"], said)] if said else []
        thread = headers.get("x-claude-code-agent-id") or headers.get("x-claude-code-session-id")
        return {**headers, "thread-id": thread}, {
            "model": body["model"],
            "input": items,
            "tools": [{"type": "function", **tool} for tool in body["tools"]],
            "reasoning": body.get("output_config"),
            "thinking": body.get("thinking"),
        }

    def begin(self):
        usage = {"input_tokens": self._usage["input_tokens"], "output_tokens": 0}
        message = {"id": _new_id("msg"), "type": "message", "role": "assistant", "content": []}
        self._event("message_start", message={**message, "model": "scripted", "usage": usage})

    def end(self):
        delta = {"stop_reason": "tool_use" if self._calls else "end_turn"}
        usage = {"output_tokens": self._usage["output_tokens"]}
        self._event("message_delta", delta=delta, usage=usage)
        self._event("message_stop")

    def _tool_for(self, verb, first, second=None, third=None):
        delegation = {"description": first, "prompt": second}
        return {
            "shell": ("Bash", {"command": first}),
            "leave": ("Bash", {"command": first, "dangerouslyDisableSandbox": True}),
            "read": ("Read", {"file_path": first}),
            "write": ("Write", {"file_path": first, "content": second}),
            "edit": ("Edit", {"file_path": first, "old_string": second, "new_string": third}),
            "delegate": ("Agent", {**delegation, "subagent_type": "general-purpose"}),
            "ask": ("AskUserQuestion", {"questions": [first]}),
            "ally_tool": (f"mcp__ally__{first}", second),
            "mcp_tool": (f"mcp__{first}__{second}", {}),
        }[verb]

    def _say(self, pieces):
        deltas = [{"type": "text_delta", "text": piece} for piece in pieces]
        self._block({"type": "text", "text": ""}, *deltas)

    def _think(self, summary, hidden):
        """This API sends a summary, and the reasoning itself only sealed in a signature."""
        self._block(
            {"type": "thinking", "thinking": "", "signature": ""},
            {"type": "thinking_delta", "thinking": summary},
            {"type": "signature_delta", "signature": hidden or "sealed"},
        )

    def _call(self, name, arguments):
        block = {"type": "tool_use", "id": _new_id("toolu"), "name": name, "input": {}}
        self._block(block, {"type": "input_json_delta", "partial_json": json.dumps(arguments)})
        self._calls += 1

    def _block(self, block, *deltas):
        self._event("content_block_start", index=self._blocks, content_block=block)
        for delta in deltas:
            self._event("content_block_delta", index=self._blocks, delta=delta)
        self._event("content_block_stop", index=self._blocks)
        self._blocks += 1

    def _event(self, name, **fields):
        self._out.write(f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n".encode())


def _message(role, content):
    role = "developer" if role == "system" else role
    return {"type": "message", "role": role, "content": _parts(content)}


def _parts(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:12]}"
