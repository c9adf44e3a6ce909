"""What a model is told of the sandbox that its commands run in."""

from ally.daemon.core.hosts import Host
from ally.daemon.engines.interface import Turn
from ally.protocol.agents import Permission

_WRITING = """\
Your commands run unasked, in a sandbox. They can write only in the workdir and in /tmp, and not in
git or in the settings of engines and editors. The owner's keys and logins are hidden. Your own
file tools find the shell's /tmp under the path in $TMPDIR. It is emptied after each turn.
Commands can listen on local ports, and reach hosts over HTTP and HTTPS, whatever else you are
told. The owner's services are at localhost:PORT. Do not leave the sandbox for these: a new host
makes the command wait while a person is asked. If it times out, say so and end your turn, and you
are woken when the host is allowed."""
_READING = """\
Your commands run unasked, in a sandbox with no network, where they can write only in /tmp."""
_GUEST = " Nothing outside the workdir can be read."
_LEAVING = """
Leaving it asks a person. Only for what it prevents, such as `git commit`, SSH or Docker, {how}."""
_LATE = """\
A person has now allowed your commands to reach: {hosts}. Do what had to wait for that, and then
give your whole final message, since the last one was not posted."""


def instructions_for(turn: Turn, how_to_leave: str) -> str:
    """The run's instructions, with a part on the sandbox if commands run in it."""
    if turn.sandbox.commands is None:
        return turn.instructions
    rights = turn.rights
    about = _WRITING if rights.writes else _READING + _GUEST * rights.guest
    if rights.permission is not Permission.READ_ONLY:
        about += _LEAVING.format(how=how_to_leave)
    return f"{turn.instructions}\n\n# Your sandbox\n{about}"


def prompt_after_waiting(hosts: list[Host]) -> str:
    return _LATE.format(hosts=", ".join(map(str, hosts)))
