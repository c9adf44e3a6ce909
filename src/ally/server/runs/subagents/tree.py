"""Building the tree, and judging how whole its history is. Pure."""

import base64
from collections import defaultdict
from collections.abc import Sequence

from pydantic import ValidationError

from ally.protocol.base import Input
from ally.protocol.errands import Cursor
from ally.protocol.errands.engines import StreamPage
from ally.protocol.subagents import HistoryIntegrity, Integrity, Subagent
from ally.server.core.errors import Invalid
from ally.server.runs.subagents.tables import SubagentRecord


def arrange(found: Sequence[SubagentRecord], root: str | None, run_id: str) -> list[Subagent]:
    """Order subagents depth first from the root.

    One that the root does not reach, as in a cycle, comes last with no place.
    """
    children = defaultdict(list)
    for each in reversed(found):
        children[each.parent_engine_id].append(each)
    placed: dict[str, Subagent] = {}
    waiting: list[tuple[SubagentRecord, str | None, int]] = [
        (each, None, 1) for each in (children.pop(root, []) if root else [])
    ]
    while waiting:
        each, parent_id, depth = waiting.pop()
        placed[each.id] = _show(each, run_id, parent_id, depth)
        waiting += [(child, each.id, depth + 1) for child in children.pop(each.engine_id, [])]
    unplaced = [_show(each, run_id, None, None) for each in found if each.id not in placed]
    return [*placed.values(), *unplaced]


def _show(each: SubagentRecord, run_id: str, parent_id: str | None, depth: int | None) -> Subagent:
    place = {"parent_id": parent_id, "depth": depth, "in_run": run_id in each.run_ids}
    return Subagent.model_validate(vars(each) | place)


class ListCursor(Input):
    """How far one of the engine's two lists has been read, and the worst page on the way."""

    cursor: Cursor | None = ""
    worst: Integrity = Integrity.COMPLETE

    def after(self, page: StreamPage) -> "ListCursor":
        """Move past a page, unless it failed.

        If one page has a gap, the history stays marked incomplete.
        """
        if self.cursor is None:
            return self
        unread = page.integrity is Integrity.FAILED
        looped = not unread and page.cursor == self.cursor
        worst = _worst(self.worst, page.integrity, Integrity.PARTIAL if looped else self.worst)
        return ListCursor(
            cursor=self.cursor if unread else None if looped else page.cursor, worst=worst
        )

    @property
    def integrity(self) -> Integrity:
        return self.worst if self.cursor is None else _worst(self.worst, Integrity.PARTIAL)


class HistoryCursor(Input):
    """How far both lists have been read. It travels in a page's `cursor`."""

    current: ListCursor = ListCursor()
    archived: ListCursor = ListCursor()

    @classmethod
    def parse(cls, cursor: str | None) -> "HistoryCursor":
        try:
            return cls.model_validate_json(base64.urlsafe_b64decode(cursor) if cursor else "{}")
        except (ValidationError, ValueError):
            raise Invalid("bad_cursor", "That is no page's `cursor`. Start without one.") from None

    def after(self, current: StreamPage, archived: StreamPage) -> "HistoryCursor":
        return HistoryCursor(
            current=self.current.after(current), archived=self.archived.after(archived)
        )

    @property
    def cursor(self) -> str | None:
        if self.current.cursor is None and self.archived.cursor is None:
            return None
        return base64.urlsafe_b64encode(self.model_dump_json().encode()).decode()

    @property
    def integrity(self) -> HistoryIntegrity:
        current, archived = self.current.integrity, self.archived.integrity
        overall = _worst(current, archived)
        return HistoryIntegrity(overall=overall, current=current, archived=archived)


def _worst(*judged: Integrity) -> Integrity:
    return max(judged, key=list(Integrity).index)
