"""A fake GitHub Enterprise Server, held to GitHub's published schemas, with git over HTTP.

It proves the shape of what Ally sends and reads. Its behaviour follows GitHub's documentation.
"""

import json
import re
import secrets
import subprocess
import threading
import time
import traceback
from collections import Counter
from contextlib import ExitStack
from hashlib import sha256

from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from tests.kit.balancer import Balancer
from tests.kit.forge_base import PASSWORD, Front
from tests.kit.git import ENVIRONMENT
from tests.kit.github import rest, schemas
from tests.kit.github.graph import Graph
from tests.kit.github.state import Refusal


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class FakeGitHub:
    def __init__(self, folder):
        self.folder = folder
        self.repos = {}
        self.nodes = {}
        self.lock = threading.RLock()
        self.mismatches = []
        self.requests = []  # Of the API, as "METHOD path".
        self.used = Counter()  # Of this hour's allowances, "core" and "graphql".
        self.limit = 5000
        self.resets_at = int(time.time()) + 3600
        self.fine_grained = False  # Whether the token is refused the rollup of checks.
        self.renew_token()

    @property
    def points(self):
        return self.used["graphql"]

    @property
    def rest_requests(self):
        """Less those that were answered with 304, which are free."""
        return self.used["core"]

    def __enter__(self):
        server = make_server("127.0.0.1", 0, Request.application(self._serve), True, 1, _Quiet)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        self.direct_url = f"http://127.0.0.1:{server.port}"
        self._cleanup = ExitStack()
        self._cleanup.callback(server.shutdown)
        self.front = self._cleanup.enter_context(Front(server.port))
        self.storage = self._cleanup.enter_context(Balancer([server.port]))  # Another origin.
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def renew_token(self):
        self.token = self._accepted = f"gho_{secrets.token_hex(18)}"

    def revoke_token(self):
        self._accepted = None

    def _serve(self, request):
        try:
            with self.lock:
                if request.path.startswith("/api/"):
                    return self._api(request)
                if found := re.fullmatch(r"/logs/(.+)/(\d+)", request.path):
                    assert not request.authorization, "The token was sent to another origin"
                    return Response(rest.job_log(self.repos[found[1]], found[2]))
                return self._git(request)
        except Exception:  # noqa: BLE001
            self.mismatches.append(f"{request.method} {request.url}\n{traceback.format_exc()}")
            return _json(500, {"message": "The fake found a mismatch."})

    def _api(self, request):
        self.requests.append(f"{request.method} {request.path}")
        assert request.headers["x-github-api-version"] == "2022-11-28"
        if not self._accepted or request.headers["authorization"] != f"Bearer {self._accepted}":
            return _json(401, {"message": "Bad credentials"})
        resource = "graphql" if request.path == "/api/graphql" else "core"
        response = self._graphql(request) if resource == "graphql" else self._rest(request)
        allowance = {
            "limit": self.limit,
            "used": self.used[resource],
            "remaining": max(0, self.limit - self.used[resource]),
            "reset": self.resets_at,
            "resource": resource,
        }
        response.headers.update({f"x-ratelimit-{name}": str(n) for name, n in allowance.items()})
        return response

    def _graphql(self, request):
        assert request.method == "POST"
        if self.points >= self.limit:
            error = {"type": "RATE_LIMITED", "message": "API rate limit exceeded"}
            return _json(200, {"errors": [error]})
        document = schemas.parsed(request.json["query"])
        self.used["graphql"] += (cost := schemas.points(document))
        return _json(200, Graph(self, "owner").answer(document, request.json["variables"], cost))

    def _rest(self, request):
        if self.rest_requests >= self.limit:
            return _json(403, {"message": "API rate limit exceeded"})
        name, path = re.fullmatch(r"/api/v3/repos/([^/]+/[^/]+)(.*)", request.path).groups()
        template, handler, arguments = _route(request.method, path)
        operation = schemas.Operation(request.method, "/repos/{owner}/{repo}" + template)
        query, given = request.args.to_dict(), request.json if request.data else None
        operation.check_request(query, given)
        call = rest.Call(self, self.repos.get(name), "owner", request.base_url, query, given)
        try:
            if not call.repo:
                raise Refusal(404, "Not Found")
            status, body = handler(call, **arguments)
        except Refusal as refusal:
            status, body = refusal.status, {"message": str(refusal)}
        response = _json(status, operation.answer(status, body), call.headers)
        if (request.method, status) == ("GET", 200):
            response.set_etag(sha256(response.data).hexdigest(), weak=True)
            response.make_conditional(request)
        self.used["core"] += response.status_code != 304
        return response

    def _git(self, request):
        """Anyone may read."""
        name, _, path = request.path[1:].partition(".git/")
        if not (repo := self.repos.get(name)):
            return Response("Not Found", 404)
        login = request.authorization
        is_push = "git-receive-pack" in request.full_path
        if is_push and not (login and login.password == PASSWORD):
            return Response("Sign in", 401, {"www-authenticate": 'Basic realm="GitHub"'})
        if is_push and login.username not in repo.writers:
            return Response(f"Permission to {name}.git denied to {login.username}.", 403)
        response = _http_backend(repo.folder, path, request)
        if path == "git-receive-pack":
            repo.read_branches()
            for each in self.repos.values():
                each.follow_branches()
        return response


def _route(method, path):
    for (verb, template), handler in rest.ROUTES.items():
        found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template), path)
        if found and verb == method:
            return template, handler, found.groupdict()
    raise AssertionError("The fake has no such call")


def _json(status, body, headers=None):
    text = "" if body is None else json.dumps(body)
    return Response(text, status, headers, content_type="application/json")


def _http_backend(folder, path, request):
    variables = {
        "GIT_PROJECT_ROOT": str(folder),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("git-protocol", ""),
        "PATH_INFO": f"/{path}",
        "QUERY_STRING": request.query_string.decode(),
        "REQUEST_METHOD": request.method,
        "REMOTE_USER": "someone",
        "CONTENT_TYPE": request.content_type or "",
        "HTTP_CONTENT_ENCODING": request.headers.get("content-encoding", ""),
    }
    command, environment = ["git", "http-backend"], ENVIRONMENT | variables
    output = subprocess.run(command, input=request.get_data(), env=environment, capture_output=True)
    head, _, body = output.stdout.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    return Response(body, headers.pop("Status", 200), headers)
