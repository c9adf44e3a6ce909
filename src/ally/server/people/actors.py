"""Who is acting: a person by their token, or an agent for the length of one run."""

from dataclasses import dataclass
from enum import StrEnum

from ally.protocol.members import Language
from ally.protocol.messages import Outsider, OutsideSource, ScheduleLabel
from ally.server.core.errors import Forbidden
from ally.server.people.scopes import NO_LIMITS, TokenLimits

AN_OUTSIDER = "an outsider"  # Stands in place of a handle, none of which has a space.
# Outsiders stand in a lineage beside its people, under names that no member's id has.
_UNTRUSTED = frozenset(f"outside:{source}" for source in OutsideSource)
_TRUSTED = frozenset(f"trusted:{source}" for source in OutsideSource)


@dataclass(frozen=True)
class Lineage:
    """Who led to a run: its originator, the owners of the agents in between, and any outsiders.

    `via` leaves out the originator and the woken agent's own owner, so that two runs have equal
    lineages exactly when the same people had a hand in them.
    """

    originator_id: str
    via: tuple[str, ...] = ()

    @property
    def people(self) -> set[str]:
        return {self.originator_id, *self.via} - _UNTRUSTED - _TRUSTED

    @property
    def has_untrusted_outsider(self) -> bool:
        return not _UNTRUSTED.isdisjoint(self.via)

    @property
    def has_outsider(self) -> bool:
        return not (_UNTRUSTED | _TRUSTED).isdisjoint(self.via)

    @property
    def outsider(self) -> Outsider | None:
        """Its least trusted outsider, by which a follow-up keeps a run's terms."""
        for kind in ("outside", "trusted"):
            for source in (each for each in OutsideSource if f"{kind}:{each}" in self.via):
                return Outsider(source=source, name=source, trusted=kind == "trusted")
        return None

    def comes_from(self, source: OutsideSource) -> bool:
        return f"outside:{source}" in self.via or f"trusted:{source}" in self.via

    def joined_by(self, outsider: Outsider | None) -> "Lineage":
        """The lineage once an outsider has had a hand in it, which makes its runs a guest's."""
        if outsider is None:
            return self
        untrusted, trusted = f"outside:{outsider.source}", f"trusted:{outsider.source}"
        name = trusted if outsider.trusted and untrusted not in self.via else untrusted
        return Lineage(self.originator_id, tuple(sorted({*self.via} - {trusted} | {name})))

    def passed_on(self, by: str, *, to: str) -> "Lineage":
        """The lineage after an agent owned by `by` wakes an agent owned by `to`."""
        return Lineage(
            self.originator_id, tuple(sorted({*self.via, by} - {self.originator_id, to}))
        )

    def is_guest_of(self, owner_id: str) -> bool:
        return {self.originator_id, *self.via} != {owner_id}


class TriggerKind(StrEnum):
    SCHEDULE = "schedule"
    HOOK = "hook"


class TriggerLabel(ScheduleLabel):
    """The schedule or the hook that a run or a message belongs to."""

    kind: TriggerKind = TriggerKind.SCHEDULE


@dataclass(frozen=True)
class RunScope:
    """What a run lets its agent reach."""

    run_id: str
    chain_id: str
    lineage: Lineage
    owner_id: str
    conversation_id: str
    home_id: str
    task_id: str | None  # Its active task.
    task_by_person: bool  # A person made it so, which lets the agent write to it.
    public: bool  # It reads everyone's messages, not only its owner's side.
    in_owners_dm: bool  # It reaches the agent's other conversations.
    sealed: bool  # What it has read is not trusted, so it gives no orders beyond its seal.
    only_below_id: str | None = None  # It reads no message, and has no task, outside this tree.
    trigger: TriggerLabel | None = None  # What it says is labelled with this.


@dataclass(frozen=True)
class Actor:
    member_id: str
    language: Language
    admin: bool = False
    token_id: str | None = None
    limits: TokenLimits = NO_LIMITS
    run_scope: RunScope | None = None
    outsider: Outsider | None = None  # Who is acting through this person's account.

    @property
    def lineage(self) -> Lineage:
        """Who has a hand in what this actor does."""
        own = self.run_scope.lineage if self.run_scope else Lineage(self.member_id)
        return own.joined_by(self.outsider)

    @property
    def in_person(self) -> bool:
        """Whether this is a person themselves, and neither an agent nor an outsider."""
        return self.run_scope is None and self.outsider is None

    @property
    def principal_id(self) -> str:
        """The person behind what this actor does."""
        return self.run_scope.lineage.originator_id if self.run_scope else self.member_id


def require_admin(actor: Actor) -> None:
    if not actor.admin:
        raise Forbidden("admin_only", "Only an admin can do this. Ask one.")
