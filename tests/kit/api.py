"""The public API as tests call it: answers with attributes, refusals as exceptions."""

import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect  # noqa: TID251 - without TLS

from ally.protocol.base import API_PREFIX
from tests.kit.waiting import PATIENCE_SECONDS


class Body(dict):
    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def parse(text):
    return json.loads(text, object_hook=Body)


class Refusal(Exception):
    def __init__(self, status, code, message):
        super().__init__(f"{status} {code}: {message}")
        self.status, self.code, self.message = status, code, message


@contextmanager
def refused(code, status=None):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value
    assert status in (None, caught.value.status), caught.value


class Api:
    def __init__(self, server, token=None):
        self.server, self.token = server, token

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def raw(self, method, path, headers=None, **options):
        url = f"{self.server.url}{API_PREFIX}{path}"
        response = self.server.http.request(
            method, url, headers=self.headers | (headers or {}), **options
        )
        self.server.http.cookies.clear()
        return response

    def request(self, method, path, **options):
        response = self.raw(method, path, **options)
        if response.is_error:
            raise Refusal(response.status_code, **response.json()["error"])
        return parse(response.text) if response.content else None

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def list(self, path, **query):
        return self.get(path, **query)["items"]

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def put(self, path, **body):
        return self.request("PUT", path, json=body)

    def patch(self, path, **body):
        return self.request("PATCH", path, json=body)

    def delete(self, path):
        return self.request("DELETE", path)

    def socket(self, path, **options):
        url = f"{self.server.url.replace('http', 'ws', 1)}{API_PREFIX}{path}"
        defaults = {"additional_headers": self.headers, "max_size": None, "max_queue": None}
        return connect(url, proxy=None, close_timeout=1, **defaults | options).__enter__()


class Events:
    """A person's events socket."""

    def __init__(self, socket):
        self.socket = socket

    def next(self):
        return parse(self.socket.recv(timeout=PATIENCE_SECONDS))

    def through(self, kind, **data):
        """Every frame up to and including the first of this type with these fields."""
        frames = [self.next()]
        while not (frames[-1].type == kind and data.items() <= frames[-1].data.items()):
            frames.append(self.next())
        return frames

    def close_code(self):
        try:
            while True:
                self.next()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code
