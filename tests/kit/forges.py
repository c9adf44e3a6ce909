"""A repository on a forge, for a test that runs on a real Gitea and on a fake GitHub alike.

The fixture `forge` is a fresh one on each of the two, and `gitea` and `github` on one alone (mark
such a test `slow`). It is public, belongs to `owner`, and has a `README.md` on `main`.

    forge.kind, forge.url, forge.name   "gitea" or "github", the forge's address, "OWNER/NAME"
    forge.remote_url                    for git, with the owner's password, which is not the token
    forge.environment, forge.token      the daemon's variables, and the owner's token in them
    forge.pulls(), forge.pull(number)   `Pull`s in any state, with their `Comment`s
    forge.head(branch)                  its commit, or None
    forge.read(branch, path)            a file's text
    forge.pull_url(number), forge.issue_url(number)
    forge.revoke_token()                git still works
    forge.renew_token()                 puts a new one in `environment`
    forge.down(), forge.up()            an outage of API and git, which spares the accounts below
    forge.another(holder, writers)      one more repository, perhaps one that `owner` cannot push to

The accounts are `forge.owner`, `.maintainer` (who can write), `.stranger` and, on GitHub, `.bot`:

    open_issue(title, text) -> number       edit_issue(number, text)
    label(number, label)                    unlabel(number, label)
    fork() -> another `forge`               delete_branch(branch)
    push(branch, {path: text}, message, start="main") -> commit     a new branch begins at `start`
    open_pull(branch, title, text, base="main", fork=None) -> number
    set_status(commit, name, state, log)    "pending", "success" or "failure". On GitHub it is a job
                                            with that log, and on Gitea the log is its description
    comment(number, text) -> id             edit_comment(id, text)
    review(number, text, verdict="comment", lines=[(path, line, text)])
                                            or "changes", "approve", or "draft" for a pending one
    approve(number)                         resolve(number, text of a thread's first comment)
    merge(number, method="merge")           or "squash", "rebase"
    close(number)

`forge.server` is the `GiteaServer` or the `FakeGitHub`. The second counts `points`, `rest_requests`
and `requests`, and has `limit` and `used` to set. `forge_base.proposed` opens a pull request.
"""

import pytest

from tests.kit.gitea import GiteaRepository, GiteaServer
from tests.kit.github.accounts import GitHubRepository
from tests.kit.github.server import FakeGitHub


@pytest.fixture(scope="session")
def gitea_server():
    with GiteaServer() as server:
        yield server


@pytest.fixture
def gitea(gitea_server, tmp_path_factory):
    gitea_server.renew_token()
    yield GiteaRepository(gitea_server, tmp_path_factory.mktemp("gitea")).create()
    gitea_server.front.up()


@pytest.fixture
def github(tmp_path_factory):
    folder = tmp_path_factory.mktemp("github")
    with FakeGitHub(folder) as server:
        yield GitHubRepository(server, folder).create()
    assert not server.mismatches, "\n".join(server.mismatches)


@pytest.fixture(params=[pytest.param(kind, marks=pytest.mark.slow) for kind in ("gitea", "github")])
def forge(request):
    return request.getfixturevalue(request.param)
