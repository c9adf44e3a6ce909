"""How a command ends when the run that it follows does not complete."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import note
from ally.client import Client
from ally.protocol.agents import Agent
from ally.protocol.runs import Run, RunState, StepKind


@contextmanager
def cancelled_on_interrupt(
    client: Client, agent: Agent, find_run: Callable[[], Run]
) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        _cancel(client, agent, find_run())
        raise


def _cancel(client: Client, agent: Agent, run: Run) -> None:
    if run.steered_into_id:
        run = client.run(run.steered_into_id)
    if run.ended_at is None:
        client.cancel_run(run.id)
        note(f"\nCancelled @{agent.handle}'s run.")


def require_completed(client: Client, agent: Agent, run: Run) -> None:
    if run.state == RunState.FAILED:
        sentence = f"@{agent.handle}'s run failed ({run.failure}). {_engine_error(client, run)}"
        if run.continuable:
            sentence = f"{sentence.strip()} Carry on with `ally continue {run.id}`."
        raise CommandError(sentence.strip(), ExitCode.RUN_FAILED)
    if run.state != RunState.COMPLETED:
        ending = "expired" if run.state == RunState.EXPIRED else "was cancelled"
        raise CommandError(f"@{agent.handle}'s run {ending}.", ExitCode.RUN_CANCELLED)


def _engine_error(client: Client, run: Run) -> str:
    """The engine's own error message, which the notice in the conversation leaves out."""
    total = client.transcript(run.id, limit=1).total
    steps = client.transcript(run.id, offset=max(total - 1, 0)).items
    return steps[-1].output if steps and steps[-1].kind is StepKind.ERROR else ""
