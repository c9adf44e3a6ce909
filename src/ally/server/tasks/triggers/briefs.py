"""Changing a trigger's brief."""

from ally.protocol.schedules import Brief, BriefChange


def rewritten(brief: Brief, change: BriefChange | None) -> Brief:
    return brief.model_copy(update=change.model_dump(exclude_none=True) if change else {})
