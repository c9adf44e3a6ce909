"""Claude Code's raw messages as notices, for what its adapter does not pass on."""

from typing import Any

from ally.daemon.engines.notices import mcp_failed, notice
from ally.protocol.runs import Notice, Step

_BROKEN = {"failed": "`claude mcp list` says why.", "needs-auth": "It needs a login."}


def notices_in(message: dict[str, Any]) -> list[Step]:
    match message:
        case {"subtype": "api_retry", "attempt": attempt, "max_retries": most}:
            status = message.get("error_status")
            cause = f"The model answered {status}." if status else "The model did not answer."
            return [notice(Notice.RETRYING, f"{cause} Attempt {attempt} of {most}.")]
        case {"subtype": "model_fallback", "fallback_model": str(model)}:
            return [notice(Notice.MODEL_CHANGED, message.get("content", ""), subject=model)]
        case {"subtype": "init", "mcp_servers": list(servers)}:
            broken = (each for each in servers if each["status"] in _BROKEN)
            return [mcp_failed(each["name"], _BROKEN[each["status"]]) for each in broken]
    return []
