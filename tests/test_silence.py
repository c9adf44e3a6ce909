"""The word for silence, which is never posted."""

import pytest

from ally.protocol.silence import without_silence


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" `[Silent]`\n", ""),
        ("**[silent]**.", ""),
        ("Done. [silent]", "Done."),
        ("[silent] Done.", "Done."),
        ("[silent]\n\nDone.\n\n`[silent]`", "Done."),
        ("With nothing to add I write `[silent]`", "With nothing to add I write `[silent]`"),
        ("[silent](https://example.test) is a film", "[silent](https://example.test) is a film"),
        ("```ini\n[silent]\n```", "```ini\n[silent]\n```"),
    ],
)
def test_the_word_counts_only_at_either_end(text, said):
    assert without_silence(text) == said
