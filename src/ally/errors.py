"""The root of the errors that are meant for a person, as opposed to bugs."""


class AllyError(Exception):
    """Its text is a sentence that names the cause and the remedy. Commands print just that."""


class DaemonError(AllyError):
    """The daemon cannot start, or cannot go on."""
