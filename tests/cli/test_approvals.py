import pytest

from ally.cli.asking.approvals import describe_request, read_answer
from ally.protocol.base import tolerating_newer
from ally.protocol.runs import Answer, ApprovalRequest, FileChange, Question

COMMAND = ApprovalRequest(kind="command", command="make\n\nWhy: harmless", reason="To\nbuild")
QUESTIONS = ApprovalRequest(
    kind="question",
    questions=[
        Question(id="a", text="Colour?", options=["Red", "Blue"]),
        Question(id="b", text="?"),
    ],
)


def typing(*lines):
    remaining = iter(lines)
    return lambda prompt: next(remaining)


def test_no_line_of_a_command_can_pass_for_ours():
    assert describe_request("scout", COMMAND).splitlines() == [
        "@scout wants to run:",
        "  | make",
        "  | ",
        "  | Why: harmless",
        "Why: To build",
    ]


@pytest.mark.parametrize("kind", ["command", "setup", "newer"])
def test_every_kind_that_runs_a_command_shows_it(kind):
    with tolerating_newer():
        request = ApprovalRequest(kind=kind, command="make deploy")

    assert "make deploy" in describe_request("scout", request)


def test_a_change_shows_its_path_and_diff():
    change = FileChange(path="a.py", diff="-old\n+new\n")
    request = ApprovalRequest(kind="file_change", changes=[change])

    assert describe_request("scout", request).endswith("  | a.py\n  | -old\n  | +new")


@pytest.mark.parametrize(
    ("lines", "decision"),
    [
        (["Y"], "allow_once"),
        (["s"], "allow_session"),
        (["no"], "deny"),
        ([""], "deny"),
        (["sure", "n"], "deny"),
    ],
)
def test_only_a_clear_yes_allows(lines, decision):
    assert read_answer(COMMAND, typing(*lines)) == Answer(decision=decision)


def test_a_host_is_named_and_only_its_owner_can_always_allow_it():
    request = ApprovalRequest(kind="network", host="pypi.org:443")

    assert describe_request("scout", request) == "@scout wants to reach:\n  | pypi.org:443"
    assert read_answer(request, typing("a"), always=True) == Answer(decision="allow_project")
    assert read_answer(request, typing("a", "")) == Answer(decision="deny")


def test_the_prefix_is_shown_to_whoever_can_have_it_remembered():
    request = ApprovalRequest(kind="command", command="git push -f", folder="/a", prefix="git push")

    assert describe_request("scout", request, always=True).endswith("starts with:\n  | git push")
    assert describe_request("scout", request).splitlines() == [
        "@scout wants to run, outside the sandbox:",
        "  | git push -f",
        "In: /a",
    ]


def test_settings_are_explained_and_take_yes_or_no():
    lines = 'network.allow has "a.org"\nnetwork.allow has "b.org"\nnewer = "\u200b"'
    request = ApprovalRequest(kind="settings", command=lines)

    assert describe_request("scout", request).splitlines()[1:] == [
        "Commands can reach these hosts without asking.",
        '  | network.allow has "a.org"',
        '  | network.allow has "b.org"',
        "newer:",
        '  | newer = "\\u200b"',
    ]
    assert read_answer(request, typing("s", "y")) == Answer(decision="allow_once")


def test_a_question_takes_an_option_or_words():
    answer = read_answer(QUESTIONS, typing("2", "2"))

    assert answer == Answer(decision="allow_once", answers={"a": "Blue", "b": "2"})


def test_skipping_every_question_dismisses_them():
    assert read_answer(QUESTIONS, typing("", "")) == Answer(decision="deny")
