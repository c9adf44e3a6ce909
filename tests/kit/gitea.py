"""A real Gitea on loopback. `forges.py` describes how tests use it."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

import httpx
from filelock import FileLock

from tests.kit.forge_base import PASSWORD, PEOPLE, Account, Comment, Front, Pull, Repository
from tests.kit.git import ENVIRONMENT, git
from tests.kit.processes import Process
from tests.kit.waiting import PATIENCE_SECONDS, until

CACHE = Path(__file__).parents[2] / ".cache"
# What Ally asks a token to have.
SCOPES = ["read:user", "read:organization", "write:repository", "write:issue"]

_SETTINGS = """
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = {url}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$32
[repository]
DEFAULT_BRANCH = main
[repository.pull-request]
DELAY_CHECK_FOR_INACTIVE_DAYS = -1
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
[log]
LEVEL = Error
"""
_EVENTS = {
    "comment": "COMMENT",
    "changes": "REQUEST_CHANGES",
    "approve": "APPROVED",
    "draft": "PENDING",
}


def _program():
    found = shutil.which("gitea", path=f"{CACHE / 'gitea/bin'}{os.pathsep}{os.environ['PATH']}")
    assert found, "Gitea is not installed. scripts/test installs it."
    return Path(found).resolve()


class GiteaServer:
    def __enter__(self):
        with ExitStack() as cleanup:
            self._folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory("-gitea")))
            self._user = "nobody" if os.geteuid() == 0 else None  # Gitea refuses to run as root.
            self._token_names = (f"ally{number}" for number in itertools.count())
            # A bound socket that does not listen keeps other programs from being given its port.
            reserved = cleanup.enter_context(socket.socket())
            reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            reserved.bind(("127.0.0.1", 0))
            port = reserved.getsockname()[1]
            self.direct_url = f"http://127.0.0.1:{port}"
            self.front = cleanup.enter_context(Front(port))
            self._http = cleanup.enter_context(self.browser())
            self._furnish(port)
            process = Process(self._command("web"), self._folder / "web.log", **self._place())
            cleanup.callback(process.close)
            process.until(self._answers, "Gitea to answer")
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def browser(self):
        return httpx.Client(base_url=self.direct_url, trust_env=False, timeout=PATIENCE_SECONDS)

    def send(self, login, method, path, body=None):
        return self._http.request(method, f"/api/v1{path}", json=body, auth=(login, PASSWORD))

    def call(self, login, method, path, body=None):
        response = self.send(login, method, path, body)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def renew_token(self, scopes=SCOPES):
        self._token_name = next(self._token_names)
        wanted = {"name": self._token_name, "scopes": scopes}
        self.token = self.call("owner", "POST", "/users/owner/tokens", wanted)["sha1"]

    def revoke_token(self):
        self.call("owner", "DELETE", f"/users/owner/tokens/{self._token_name}")

    def _furnish(self, port):
        """The program comes along, since its user may have no way into this clone."""
        folder, program = self._folder, _program()
        settings = _SETTINGS.format(port=port, url=self.front.url, folder=folder)
        (folder / "app.ini").write_text(settings)
        try:
            os.link(program, folder / "gitea")
        except OSError:
            shutil.copy(program, folder / "gitea")
        self._hand_over(folder, folder / "app.ini")
        recipe = f"{program} {program.stat().st_size} {PEOPLE} {PASSWORD} {_SETTINGS}"
        template = CACHE / f"gitea-{sha256(recipe.encode()).hexdigest()[:12]}"
        CACHE.mkdir(exist_ok=True)
        with FileLock(f"{template}.lock"):
            if template.exists():
                shutil.copytree(template, folder, dirs_exist_ok=True)
                self._hand_over(folder, *folder.glob("gitea.db*"))
            else:
                self._migrate(template)

    def _migrate(self, template):
        self._run("migrate")
        # The first account becomes an administrator of the whole forge.
        for login in ("operator", *PEOPLE):
            who = ["--username", login, "--password", PASSWORD, "--email", f"{login}@example.com"]
            self._run("admin", "user", "create", *who, "--must-change-password=false")
        draft = Path(tempfile.mkdtemp(dir=CACHE))
        for file in self._folder.glob("gitea.db*"):
            shutil.copy(file, draft)
        draft.rename(template)

    def _hand_over(self, *paths):
        for path in paths if self._user else ():
            shutil.chown(path, self._user)

    def _run(self, *arguments):
        subprocess.run(self._command(*arguments), check=True, **self._place())

    def _command(self, *arguments):
        folder = self._folder
        return [folder / "gitea", "--work-path", folder, "--config", folder / "app.ini", *arguments]

    def _place(self):
        environment = ENVIRONMENT | {"HOME": str(self._folder), "USER": self._user or "gitea"}
        return {"env": environment, "cwd": self._folder, "user": self._user}

    def _answers(self):
        with suppress(httpx.TransportError):
            return self._http.get("/api/healthz").is_success


class GiteaRepository(Repository):
    kind = "gitea"
    token_variable = "GITEA_TOKEN"

    def account(self, login):
        return GiteaAccount(self, login)

    def create(self, writers=("maintainer",)):
        wanted = {"name": self.short_name, "auto_init": True, "readme": "Default"}
        self.server.call(self.holder, "POST", "/user/repos", wanted)
        for login in set(writers) - {self.holder}:
            self.call("PUT", f"/collaborators/{login}", {"permission": "write"})
        return self

    def call(self, method, path, body=None):
        return self.account(self.holder).call(method, path, body)

    def pull_url(self, number):
        return f"{self.url}/{self.name}/pulls/{number}"

    def pulls(self):
        listed = self.call("GET", "/pulls?state=all&limit=50")
        return [self._pull(each) for each in sorted(listed, key=lambda each: each["number"])]

    def line_comments(self, number):
        return [
            comment
            for review in self.call("GET", f"/pulls/{number}/reviews")
            if review["state"] != "PENDING"
            for comment in self.call("GET", f"/pulls/{number}/reviews/{review['id']}/comments")
        ]

    def fail_a_job(self, lines):
        """Play a runner of Gitea Actions: take one waiting job, and fail it with this log."""
        with self.server.browser() as http:

            def send(method, **body):
                url = f"/api/actions/runner.v1.RunnerService/{method}"
                return http.post(url, json=body).raise_for_status().json()

            invitation = self.call("POST", "/actions/runners/registration-token")["token"]
            runner = send("Register", name="runner", token=invitation, labels=["any"])["runner"]
            http.headers = {"x-runner-uuid": runner["uuid"], "x-runner-token": runner["token"]}
            task = until(lambda: send("FetchTask").get("task"), "a job")["id"]
            rows = [{"time": "2026-01-01T00:00:00Z", "content": line} for line in lines]
            send("UpdateLog", taskId=task, rows=rows, noMore=True)
            send("UpdateTask", state={"id": task, "result": "RESULT_FAILURE"})

    def _pull(self, pull):
        number = pull["number"]
        comments = self.call("GET", f"/issues/{number}/comments") + self.line_comments(number)
        return Pull(
            number=number,
            title=pull["title"],
            text=pull["body"],
            author=pull["user"]["login"],
            state="merged" if pull["merged"] else pull["state"],
            base=pull["base"]["ref"],
            branch=pull["head"]["label"],
            head=pull["head"]["sha"],
            repository=pull["head"]["repo"]["full_name"],
            comments=[
                Comment(
                    each["user"]["login"], each["body"], each.get("path", ""), each.get("position")
                )
                for each in sorted(comments, key=lambda each: each["id"])
            ],
        )


class GiteaAccount(Account):
    def call(self, method, path, body=None):
        path = f"/repos/{self.repository.name}{path}"
        return self.repository.server.call(self.login, method, path, body)

    def open_issue(self, title, text=""):
        return self.call("POST", "/issues", {"title": title, "body": text})["number"]

    def edit_issue(self, number, text):
        self.call("PATCH", f"/issues/{number}", {"body": text})

    def label(self, number, label):
        self.call("POST", f"/issues/{number}/labels", {"labels": [self._label_id(label)]})

    def unlabel(self, number, label):
        self.call("DELETE", f"/issues/{number}/labels/{self._label_id(label)}")

    def fork(self):
        self.call("POST", "/forks", {})
        return self.repository.forked_by(self.login)

    def push(self, branch, files, message="Work", start="main"):
        """Gitea takes a push in later, and a review until then would be of the commit before."""
        commit = super().push(branch, files, message, start)
        until(lambda: self._has_taken_in(branch, commit), "Gitea to take in the push")
        return commit

    def open_pull(self, branch, title="A change", text="", base="main", fork=None):
        head = f"{fork.holder}:{branch}" if fork else branch
        wanted = {"head": head, "base": base, "title": title, "body": text}
        return self.call("POST", "/pulls", wanted)["number"]

    def set_status(self, commit, name, state, log="", url="https://ci.example.com/1"):
        status = {"context": name, "state": state, "description": log, "target_url": url}
        self.call("POST", f"/statuses/{commit}", status)

    def comment(self, number, text):
        return self.call("POST", f"/issues/{number}/comments", {"body": text})["id"]

    def edit_comment(self, comment_id, text):
        self.call("PATCH", f"/issues/comments/{comment_id}", {"body": text})

    def review(self, number, text="", verdict="comment", lines=()):
        comments = [{"path": p, "new_position": line, "body": body} for p, line, body in lines]
        head = self.call("GET", f"/pulls/{number}")["head"]["sha"]
        review = {"event": _EVENTS[verdict], "body": text, "comments": comments, "commit_id": head}
        self.call("POST", f"/pulls/{number}/reviews", review)

    def resolve(self, number, text):
        """The API cannot, so this goes as a browser does."""
        first = next(c for c in self.repository.line_comments(number) if c["body"] == text)
        with self.repository.server.browser() as browser:
            browser.post("/user/login", data={"user_name": self.login, "password": PASSWORD})
            browser.get("/user/settings")
            form = {"origin": "timeline", "action": "Resolve", "comment_id": first["id"]}
            form["_csrf"] = browser.cookies.get("_csrf")
            path = f"/{self.repository.name}/issues/resolve_conversation"
            browser.post(path, data=form).raise_for_status()

    def merge(self, number, method="merge"):
        """Gitea learns of a push in the background, and refuses while it checks for conflicts."""
        repository = self.repository
        head, url = (
            self.call("GET", f"/pulls/{number}")["head"]["sha"],
            repository.direct_url(self.login),
        )
        ref, path = f"refs/pull/{number}/head", f"/repos/{repository.name}/pulls/{number}/merge"
        until(lambda: head in git(repository.folder, "ls-remote", url, ref), "it to see the push")

        def is_merged():
            response = repository.server.send(self.login, "POST", path, {"Do": method})
            assert response.is_success or "try again later" in response.text, response.text
            return response.is_success

        until(is_merged, "the merge")

    def close(self, number):
        self.call("PATCH", f"/issues/{number}", {"state": "closed"})

    def _label_id(self, name):
        known = (each for each in self.call("GET", "/labels") if each["name"] == name)
        wanted = {"name": name, "color": "#00aabb"}
        return (next(known, None) or self.repository.call("POST", "/labels", wanted))["id"]

    def _has_taken_in(self, branch, commit):
        name = self.repository.name
        return all(
            self.call("GET", f"/git/refs/pull/{pull['number']}/head")[0]["object"]["sha"] == commit
            for pull in self.call("GET", "/pulls?state=open&limit=50")
            if (pull["head"]["ref"], pull["head"]["repo"]["full_name"]) == (branch, name)
        )
