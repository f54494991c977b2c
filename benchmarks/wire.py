"""Sending a request: to a server, or through this process's own copy of the app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http.client import HTTPConnection

from django.test import Client

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Request:
    method: str
    address: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


Send = Callable[[Request], Reply]


class Connection:
    """Kept alive, so that one worker answers throughout, as it does for a browser."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection(HOST, port, timeout=300)

    def __call__(self, request: Request) -> Reply:
        headers = {"Host": HOST, **request.headers}
        self._connection.request(request.method, request.address, request.body or None, headers)
        reply = self._connection.getresponse()
        if reply.headers.get_content_type() != "text/event-stream":
            return Reply(reply.status, reply.headers, reply.read())
        first_line = reply.readline()
        self.close()
        return Reply(reply.status if first_line else 503, reply.headers, first_line)

    def close(self) -> None:
        self._connection.close()


_client = Client()


def in_process(request: Request) -> Reply:
    headers = {"Host": HOST, "Cookie": "", **request.headers}
    kind = headers.pop("Content-Type", "")
    reply = _client.generic(request.method, request.address, request.body, kind, headers=headers)
    return Reply(reply.status_code, reply.headers, reply.getvalue())
