"""The rules that OpenCode has ended up with, once it has merged the owner's and Ally's."""

import re
from collections.abc import Mapping, Sequence

from ally.daemon.engines.opencode import wire


class Rules:
    def __init__(self, agents: Sequence[wire.Agent], ours: Mapping[str, str]) -> None:
        self._by_agent = {agent.name: agent.permission for agent in agents}
        self._ours = ours

    def escaping_agents(self, *, strictly: bool) -> list[str]:
        """The agents for which Ally's rules do not have the last word."""
        return [
            name
            for name, rules in self._by_agent.items()
            if not self._end_with_ours(rules, strictly)
        ]

    def owners_word(self, agent: str, asked: wire.PermissionAsked) -> str:
        """What OpenCode would have done without Ally's rules: `allow`, `ask` or `deny`."""
        actions = {rule.action if rule else "ask" for rule in self._deciding(agent, asked)}
        return "deny" if "deny" in actions else "allow" if actions == {"allow"} else "ask"

    def owner_names(self, agent: str, asked: wire.PermissionAsked) -> bool:
        """Whether the owner's rules allow this very command.

        A rule that allows every command does not count.
        """
        rules = self._deciding(agent, asked)
        return bool(rules) and all(
            rule and rule.action == "allow" and not rule.pattern.startswith("*") for rule in rules
        )

    def _deciding(self, agent: str, asked: wire.PermissionAsked) -> list[wire.Rule | None]:
        """The last of the owner's rules that matches, for each thing that is asked."""
        theirs = [
            rule
            for rule in reversed(self._by_agent.get(agent, []))
            if rule.permission not in self._ours and _matches(asked.permission, rule.permission)
        ]
        return [
            next((rule for rule in theirs if _matches(each, rule.pattern)), None)
            for each in asked.patterns
        ]

    def _end_with_ours(self, rules: Sequence[wire.Rule], strictly: bool) -> bool:
        # OpenCode adds a last rule that lets an agent read all tool output that it has cut short.
        counted = [rule for rule in rules if strictly or not rule.pattern.endswith("tool-output/*")]
        given = [(rule.permission, rule.action) for rule in counted]
        return given[-len(self._ours) :] == list(self._ours.items())


def _matches(text: str, pattern: str) -> bool:
    """Match a wildcard pattern as OpenCode does: `git *` matches a bare `git` too."""
    wildcards = {"*": ".*", "?": "."}
    stem = pattern.removesuffix(" *")
    expression = "".join(wildcards.get(each) or re.escape(each) for each in stem)
    return bool(re.fullmatch(expression + ("" if stem == pattern else "( .*)?"), text, re.DOTALL))
