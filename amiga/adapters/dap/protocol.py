"""Messages on the wire, and the way from a request to the method that answers it."""

import inspect
import itertools
import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, BinaryIO, NamedTuple, TypeVar

import msgspec

from amiga.adapters.streams import send

Body = dict[str, Any]
Method = TypeVar("Method", bound=Callable[..., Body | None])

_LARGEST = 32 << 20
"""Bytes in a message: enough to write all of memory."""
_LONGEST_HEADER = 4096
_CONTENT_LENGTH = re.compile(rb"content-length:\s*(\d{1,18})\s*$", re.IGNORECASE)


class RequestError(ValueError):
    """A request that cannot be met, in one line."""


class Request(NamedTuple):
    seq: int = 0
    command: str = ""
    arguments: Any = None
    flaw: str = ""
    """Why it is no proper request."""


class RequestPart(msgspec.Struct, rename="camel", frozen=True):
    """An object among a request's arguments."""


def _request(content: bytes) -> Request:
    try:
        message = json.loads(content)
    except (ValueError, RecursionError) as error:
        return Request(flaw=f"the message is not JSON: {error}")
    match message:
        case {"seq": int(seq), "type": "request", "command": str(command)}:
            return Request(seq, command, message.get("arguments"))
        case {"seq": int(seq)}:
            return Request(seq, flaw='a request has the type "request" and a command')
    return Request(flaw="a request is an object with a seq")


def read_requests(stream: BinaryIO) -> Iterator[Request]:
    """After a broken header it goes on from the next Content-Length, wherever in a line that comes."""
    length, has_headers = None, False
    while line := stream.readline(_LONGEST_HEADER):
        if found := _CONTENT_LENGTH.search(line):
            length = int(found[1])
        if line.strip():
            has_headers = True
        elif has_headers:
            if length is None or length > _LARGEST:
                yield Request(flaw=f"a message needs a Content-Length, of {_LARGEST >> 20} MB at most")
            else:
                yield _request(stream.read(length))
            length, has_headers = None, False


def present(**fields: object) -> Body:
    """An object with the protocol's spelling, and without the fields that are None."""
    return {_camel(name): value for name, value in fields.items() if value is not None}


@cache
def _camel(name: str) -> str:
    return re.sub("_(.?)", lambda found: found[1].upper(), name)


def reference(address: int) -> str:
    return f"0x{address:06X}"


def address_of(text: str, offset: int = 0) -> int:
    """Of a memory reference."""
    if not re.fullmatch(r"0x[0-9a-f]{1,16}|\d{1,20}", text, re.IGNORECASE):
        raise RequestError(f"{text!r} is not an address")
    return int(text, 10 if text.isdigit() else 16) + offset


class Client:
    """The editor."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._numbers = stream, itertools.count(1)

    def _send(self, **message: object) -> None:
        content = json.dumps({"seq": next(self._numbers), **message}).encode()
        send(self._stream, b"Content-Length: %d\r\n\r\n%s" % (len(content), content))

    def answer(self, request: Request, body: Body | None) -> None:
        self._send(type="response", request_seq=request.seq, command=request.command, success=True, body=body or {})

    def refuse(self, request: Request, message: str) -> None:
        """A message that is meant for a dialog has `format` too, where braces would name a variable."""
        error = {"id": 1, "format": "{_cause}", "variables": {"_cause": message}, "showUser": True}
        body = {"error": error} if request.command in ("launch", "restart") else {}
        self._send(
            type="response", request_seq=request.seq, command=request.command, success=False, message=message, body=body
        )

    def event(self, name: str, **body: object) -> None:
        self._send(type="event", event=name, body=present(**body))


_METHODS: dict[str, Callable[..., Body | None]] = {}


def request(method: Method) -> Method:
    """Marks the method that answers the request of its name. Its parameters are the arguments that it takes.

    `stack_trace(self, thread_id: int)` answers `stackTrace`, and is given `threadId` once that has proved to be a
    number. With `**arguments`, it is given them all as they came.
    """
    _METHODS[_camel(method.__name__)] = method
    return method


@cache
def _signature(method: Callable[..., object]) -> type[msgspec.Struct] | None:
    _, *parameters = inspect.signature(method).parameters.values()
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return None
    fields: list[Any] = [(p.name, p.annotation, *([] if p.default is p.empty else [p.default])) for p in parameters]
    return msgspec.defstruct("Arguments", fields, rename="camel", kw_only=True)


def perform(request: Request, parts: list[object]) -> Body | None:
    """Call the method for a request, on the one of `parts` that has it."""
    if request.flaw or not (method := _METHODS.get(request.command)):
        raise RequestError(request.flaw or f"there is no request {request.command!r}")
    part = next((part for part in parts if getattr(type(part), method.__name__, None) is method), None)
    if part is None:
        raise RequestError("no program has been launched")
    if not isinstance(given := request.arguments or {}, dict):
        raise RequestError("the arguments must be an object")
    arguments = {name: value for name, value in given.items() if value is not None}
    if signature := _signature(method):
        arguments = msgspec.structs.asdict(msgspec.convert(arguments, signature))
    return method(part, **arguments)
