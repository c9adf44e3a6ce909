"""The results of tool calls that wrote something, so that a repeated call acts once."""

from sqlalchemy import Table, Text

from ally.server.core.schema import metadata, reference, required

tool_results = Table(
    "tool_results",
    metadata,
    reference("run_id", "runs", primary_key=True),
    required("key", Text, primary_key=True),
    required("result", Text),
)
