"""A bare ACP program, for faults that no real one has on demand. The prompt says what it does.

It cannot resume, sees no images, and reaches MCP servers only over stdio.
"""

import json
import os
import shlex
import subprocess
import sys
import time


def fake_acp_command():
    return shlex.join([sys.executable, __file__, "--as-given"])


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def chunk(text, kind="agent_message_chunk"):
    tell(sessionUpdate=kind, content={"type": "text", "text": text})


def tell(**update):
    send(method="session/update", params={"sessionId": "only", "update": update})


def ask(**call):
    options = [{"optionId": k, "name": k, "kind": k} for k in ("allow_once", "reject_once")]
    params = {"sessionId": "only", "toolCall": {"toolCallId": "call", **call}, "options": options}
    send(id="asking", method="session/request_permission", params=params)
    return json.loads(input())["result"]["outcome"]["optionId"]


def call_tool(server):
    params = {"name": "send_message", "arguments": {"text": "hello"}}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    variables = {each["name"]: each["value"] for each in server["env"]}
    command = [server["command"], *server["args"]]
    answer = subprocess.check_output(command, input=request + "\n", env=variables, text=True)
    return json.loads(answer)["result"]["content"][0]["text"]


def draw():
    for data in ("c21hbGw=", "QSBsYXJnZSBwaWN0dXJl", "a"):  # Small, large, and broken.
        image = {"type": "image", "mimeType": "image/jpeg", "data": data}
        tell(sessionUpdate="agent_message_chunk", content=image)
    tell(sessionUpdate="notice", severity="warning", title="The paint is wet.")
    chunk("[silent]")


def take_turn(prompt, server):
    match prompt.rpartition("\n")[2]:
        case "crash":
            print("out of memory", file=sys.stderr, flush=True)
            os._exit(1)
        case "hang":
            time.sleep(300)
        case "long line":
            chunk("x" * 20 * 2**20, "agent_thought_chunk")
        case "endless line":
            chunk("x" * 65 * 2**20)
        case "log in":
            return {"error": {"code": -32000, "message": "Authentication required"}}
        case "tool":
            chunk(call_tool(server))
        case "command":
            chunk(ask(kind="execute", title="ally_send_message", rawInput={"command": "rm -r ."}))
        case "draw":
            draw()
        case "unnamed":
            chunk(ask())
        case _:
            chunk("private musing", "agent_thought_chunk")
            chunk(f"{sys.argv[1]} {prompt}")
    return {"result": {"stopReason": "end_turn"}}


def main():
    print("A wrapper's chatter", flush=True)
    while line := sys.stdin.readline():
        request = json.loads(line)
        match request.get("method"):
            case "initialize":
                about = {"name": "fake", "version": "9.9.9"}
                send(id=request["id"], result={"protocolVersion": 1, "agentInfo": about})
            case "session/new":
                [server] = request["params"]["mcpServers"]
                send(id=request["id"], result={"sessionId": "only"})
            case "session/prompt":
                send(id=request["id"], **take_turn(request["params"]["prompt"][0]["text"], server))


if __name__ == "__main__":
    main()
