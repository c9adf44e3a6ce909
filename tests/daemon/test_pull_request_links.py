"""Which of the links that a pull request command prints is attached to the task."""

import pytest

from ally.daemon.errands.pull_request import pull_request_url_in

PULL = "https://github.example/lin/shop/pull/7"
MERGE = "https://gitlab.example/lin/shop/-/merge_requests/7"
API = "https://gitlab.example/api/v4/projects/lin%2Fshop/merge_requests"


@pytest.mark.parametrize(
    ("succeeded", "output", "link"),
    [
        (True, f"Creating a merge request\n\n{MERGE}", MERGE),
        (True, f"{MERGE}\nThere is a new version:\nhttps://gitlab.example/-/releases/v2", MERGE),
        (
            True,
            "See https://forge.example/help\nhttps://forge.example/7",
            "https://forge.example/7",
        ),
        (True, "Done", None),
        (False, f'a pull request for branch "ally/7" already exists:\n{PULL}', PULL),
        (False, f"Post {API}: 409 {{message: [Another open merge request already exists", None),
        (False, f"Could not update {PULL}", None),
    ],
)
def test_only_the_pull_requests_own_link_is_taken(succeeded, output, link):
    assert pull_request_url_in(output, succeeded=succeeded) == link
