from unittest.mock import Mock

from ally.daemon.core.redaction import MAX_TEXT, Redactor, clip, clip_step, output_tail, secrets_in
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.acp.transcript import Transcript
from ally.daemon.runs.publisher import UpdatePublisher
from ally.protocol.runs import FileChange, Step


def change_step(changes):
    return Step(key="key", kind="file_change", state="done", changes=changes)


def test_a_secret_is_hidden_at_any_depth():
    step = change_step([FileChange(path=".env", diff="+TOKEN=open-sesame\n")])

    assert Redactor(["open-sesame", ""]).model(step).changes[0].diff == "+TOKEN=[hidden]\n"


def test_no_part_of_a_secret_shows_while_it_is_being_written():
    redactor, text = Redactor(["sk-01234"]), "A sky, sk-01234."

    shown = {redactor.unfinished(text[:end]) for end in range(len("A sky, "), len(text) + 1)}

    assert shown == {"A sky, ", "A sky, [hidden]", "A sky, [hidden]."}


def test_no_part_of_a_secret_shows_as_it_scrolls_out_of_a_long_message(folder):
    streams, secret = Mock(), "sk-0123456789"
    publisher = UpdatePublisher(
        "attempt", Mock(), streams, Mock(), Redactor([secret]), Mock(), Mock()
    )
    transcript = Transcript("session", folder, publisher, keeps_thoughts=False)
    text = acp.schema.TextContentBlock(type="text", text=secret.ljust(MAX_TEXT + 1, "."))
    chunk = acp.schema.AgentMessageChunk(session_update="agent_message_chunk", content=text)

    transcript.handle_update("session", chunk)

    assert streams.write.call_args.args[0].text.rstrip(".") == "[hidden]"


def test_only_variables_that_look_like_secrets_are_hidden():
    environment = {
        "OPENAI_API_KEY": "sk-0123456789ab",
        "SSH_KEY_PATH": "/home/lin/.ssh/id",
        "USE_TOKEN": "true",
    }

    assert secrets_in(environment) == ["sk-0123456789ab"]


def test_clipping_keeps_both_ends_and_says_how_much_is_left_out():
    assert clip("abcdefghij", 10) == "abcdefghij"
    assert clip("abcdefghij", 4) == "ab\n[6 characters left out]\nij"


def test_a_step_is_bounded_however_many_files_it_changes():
    step = clip_step(change_step([FileChange(path="file", diff="+" * 10_000)] * 2000))

    assert len(step.model_dump_json()) < 300_000
    assert "1,500 more files" in step.output


def test_last_words_begin_with_a_whole_word():
    kept = [output_tail(b"key sesame ok", limit) for limit in (13, 12, 9, 8, 2, 1)]

    assert kept == ["key sesame ok", "sesame ok", "sesame ok", "ok", "ok", ""]
