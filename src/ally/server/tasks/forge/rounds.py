"""Counting how often a forge has woken an agent in vain, and stopping that."""

from dataclasses import replace

from ally.protocol.base import Problem
from ally.protocol.forges import ForgeCheckState
from ally.server.core.transaction import Transaction
from ally.server.tasks.delivery.pull_record import change_pull, hold_up, lift_hold
from ally.server.tasks.pulls.queries import load_pull
from ally.server.tasks.pulls.steps import take, was_taken
from ally.server.tasks.pulls.tables import PullRecord, Rounds, Sighting

MOST_ROUNDS = 3
IN_VAIN = f"Its agent has had {MOST_ROUNDS} rounds without progress."

_NO_PROGRESS = Problem(code="no_progress", message="Mend it, or say in the task what to try.")
_BOTS_GO_ON = Problem(
    code="bots_go_on",
    message=f"Bots have woken its agent {MOST_ROUNDS} times, with no word from a person. What they "
    "write now wakes nobody, until a person comments or you push.",
)


def count_round(tx: Transaction, pull: PullRecord, commit: str) -> bool:
    """Count a wake for a commit that is in trouble, and say whether it may happen.

    One commit is one round, whether a check speaks of it or a comment.
    """
    pull = load_pull(tx, pull.id)
    if not has_had_round(tx, pull, commit):
        if pull.rounds.mending >= MOST_ROUNDS:
            return False
        take(tx, pull.task_id, f"round {commit}")
        failing = (pull.current.failing if pull.current else ()) or pull.rounds.failing
        counted = replace(pull.rounds, mending=pull.rounds.mending + 1, failing=failing)
        change_pull(tx, pull, rounds=counted)
    return True


def has_had_round(tx: Transaction, pull: PullRecord, commit: str) -> bool:
    return was_taken(tx, pull.task_id, f"round {commit}")


def count_words(tx: Transaction, pull: PullRecord, *, by_owner: bool, by_person: bool) -> bool:
    """Count a wake for what was written, and say whether it may happen.

    CI often writes from an ordinary account, so only the owner's words begin the whole count anew.
    """
    rounds = load_pull(tx, pull.id).rounds
    if not by_person and rounds.for_bots >= MOST_ROUNDS:
        hold_up(tx, pull, _BOTS_GO_ON)
        return False
    counted = (
        Rounds() if by_owner else replace(rounds, for_bots=0 if by_person else rounds.for_bots + 1)
    )
    pull = change_pull(tx, lift_hold(tx, pull, _BOTS_GO_ON.code), rounds=counted)
    seen = pull.current
    return not (seen and seen.failing) or count_round(tx, pull, seen.head)


def go_on(tx: Transaction, pull: PullRecord) -> None:
    lift_hold(tx, pull, _NO_PROGRESS.code)


def stop(tx: Transaction, pull: PullRecord, why: str) -> None:
    hold_up(tx, pull, _NO_PROGRESS.model_copy(update={"message": f"{why} {_NO_PROGRESS.message}"}))


def note_progress(tx: Transaction, pull: PullRecord, seen: Sighting) -> None:
    """Begin the count anew once what had failed has passed, and no other check can still fail."""
    states = {each.name: each.state for each in seen.checks}
    passed = all(states.get(name) is ForgeCheckState.PASSED for name in pull.rounds.failing)
    if passed and ForgeCheckState.RUNNING not in states.values():
        go_on(tx, pull)
        change_pull(tx, pull, rounds=Rounds(for_bots=pull.rounds.for_bots))
