"""The chat command that sums up a channel or a task."""

from ally.protocol.conversations import ConversationKind
from ally.protocol.reports import Period
from ally.protocol.sessions import CommandAnswer
from ally.server.core.errors import Invalid
from ally.server.core.phrases import Phrase
from ally.server.integrations.commands.call import Call
from ally.server.tasks.reports.compose import report_on_channel, report_on_task

_NOTHING_TO_REPORT = Phrase("There is nothing to report.", "没有可报告的内容。")


async def report(call: Call) -> CommandAnswer:
    if call.rest not in ("", *Period):
        raise Invalid("bad_command", "Write it as `/report`, or `/report weekly`.")
    if call.conversation.kind is ConversationKind.TASK:
        made = await call.caller.read(report_on_task, call.conversation.id)
    else:
        period = Period(call.rest or Period.DAILY)
        made = await call.caller.read(report_on_channel, call.conversation.id, period)
    return CommandAnswer(text=made.text or call.say(_NOTHING_TO_REPORT))
