"""What the kit's two forges have in common. `forges.py` describes how tests use them."""

import itertools
from dataclasses import dataclass
from functools import cached_property

from tests.kit.balancer import Balancer
from tests.kit.git import git

PEOPLE = ("owner", "maintainer", "stranger")
PASSWORD = "a-password-for-git"

_numbers = itertools.count(1)


@dataclass
class Comment:
    author: str
    text: str
    path: str = ""
    line: int | None = None


@dataclass
class Pull:
    number: int
    title: str
    text: str
    author: str
    state: str  # "open", "merged" or "closed".
    base: str
    branch: str
    head: str
    repository: str  # Where the branch lies.
    comments: list[Comment]  # Those that are published, oldest first.


class Front(Balancer):
    """The address that Ally is given. The test's own accounts go round it."""

    def __init__(self, port):
        super().__init__([port])
        self._port = port

    def down(self):
        self._ports = []
        self.cut()

    def up(self):
        self._ports = [self._port]


class Repository:
    def __init__(self, server, folder, holder="owner", short_name=None):
        self.server = server
        self.folder = folder
        self.holder = holder
        self.short_name = short_name or f"shop{next(_numbers)}"
        self.name = f"{holder}/{self.short_name}"
        self.url = server.front.url
        self.remote_url = self._git_url(self.url, "owner")
        self.owner, self.maintainer, self.stranger = map(self.account, PEOPLE)
        self.down, self.up = server.front.down, server.front.up
        self.revoke_token, self.renew_token = server.revoke_token, server.renew_token

    @property
    def token(self):
        return self.server.token

    @property
    def environment(self):
        return {self.token_variable: self.token}

    def another(self, holder="owner", writers=("maintainer",)):
        return type(self)(self.server, self.folder, holder).create(writers)

    def forked_by(self, login):
        return type(self)(self.server, self.folder, login, self.short_name)

    def pull(self, number):
        return next(each for each in self.pulls() if each.number == number)

    def issue_url(self, number):
        return f"{self.url}/{self.name}/issues/{number}"

    def head(self, branch):
        listed = git(self.folder, "ls-remote", self.direct_url(self.holder), f"refs/heads/{branch}")
        return listed.partition("\t")[0] or None

    def read(self, branch, path):
        self.fetch(branch)
        return git(self.clone, "show", f"FETCH_HEAD:{path}")

    def fetch(self, branch):
        git(self.clone, "fetch", "--quiet", self.direct_url(self.holder), branch)

    @cached_property
    def clone(self):
        folder = self.folder / f"clone{next(_numbers)}"
        git(self.folder, "init", "--quiet", folder)
        return folder

    def direct_url(self, login):
        return self._git_url(self.server.direct_url, login)

    def _git_url(self, url, login):
        return f"{url.replace('://', f'://{login}:{PASSWORD}@')}/{self.name}.git"


class Account:
    def __init__(self, repository, login):
        self.repository = repository
        self.login = login

    def push(self, branch, files, message="Work", start="main"):
        repository, clone = self.repository, self.repository.clone
        repository.fetch(branch if repository.head(branch) else start)
        git(clone, "checkout", "--quiet", "--detach", "FETCH_HEAD")
        for path, text in files.items():
            (clone / path).parent.mkdir(parents=True, exist_ok=True)
            (clone / path).write_text(text)
        git(clone, "add", "--all")
        author = f"--author={self.login} <{self.login}@example.com>"
        git(clone, "commit", "--quiet", author, "--message", message)
        self._push(f"HEAD:refs/heads/{branch}")
        return git(clone, "rev-parse", "HEAD")

    def delete_branch(self, branch):
        self._push(f":refs/heads/{branch}")

    def approve(self, number):
        self.review(number, "", "approve")

    def _push(self, refspec):
        url = self.repository.direct_url(self.login)
        git(self.repository.clone, "push", "--quiet", url, refspec)


def proposed(forge, branch="ally/cart"):
    """The number and the head of a new pull request, which adds three lines in `cart.py`."""
    head = forge.owner.push(branch, {"cart.py": "one\ntwo\nthree\n"})
    return forge.owner.open_pull(branch), head
