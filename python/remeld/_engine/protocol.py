"""JSON-RPC 2.0: from the bytes of a line to the bytes of its answer. It knows nothing of cards."""

import codecs
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_type_hints

import msgspec
from msgspec import Raw, Struct

from remeld._engine.failures import (
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    PARSE_ERROR,
    Failure,
    failure_of,
)
from remeld._engine.limits import Limits
from remeld._support.files import bad_byte, whole_numbers
from remeld._support.messages import shown, unknown

Method = Callable[[Any], object]
"""A function of one argument, `params`, annotated with a struct whose fields also order params by position."""

_NULL, _ABSENT = Raw(b"null"), Raw()
# JSON allows these in a string, but some line readers would end the line at them.
_LINE_ENDS = {letter.encode(): f"\\u{ord(letter):04x}".encode() for letter in "\x85\u2028\u2029"}


class _Request(Struct):
    """Members stay as they were written, so an id is given back exactly, whatever its size or spelling."""

    jsonrpc: Raw = _ABSENT
    method: Raw = _ABSENT
    params: Raw = _ABSENT
    id: Raw = _ABSENT


def params_of(method: Method) -> type[Struct]:
    kind: type[Struct] = get_type_hints(method)["params"]
    return kind


def positional(kind: type[Struct]) -> list[str]:
    """The params that may go by position. One that would move a released one is listed in `by_name`."""
    return [name for name in kind.__struct_fields__ if name not in getattr(kind, "by_name", ())]


class Server:
    def __init__(self, methods: Mapping[str, Method], limits: Limits) -> None:
        self._methods = {name: (method, params_of(method)) for name, method in methods.items()}
        self._limits = limits

    def answer(self, line: bytes) -> Iterator[bytes]:
        """The pieces of the line that answers, if one is due. A batch's answers are never all in memory."""
        try:
            message = self._parsed(line)
        except Failure as failure:
            yield _response(_NULL, "error", failure.error) + b"\n"
            return
        if not isinstance(message, list):
            if message is not None and (response := self._respond(message)):
                yield response + b"\n"
            return
        before = b"["
        for response in filter(None, map(self._respond, message)):
            yield before + response
            before = b","
        if before == b",":
            yield b"]\n"

    def _parsed(self, line: bytes) -> Raw | list[Raw] | None:
        """A request, a batch, or None for a blank line."""
        if len(line) > self._limits.line_bytes:
            raise Failure(INVALID_REQUEST, "line_too_long", f"a line has at most {self._limits.line_bytes:,} bytes")
        line = line.removeprefix(codecs.BOM_UTF8).strip(b" \t\r")
        if not line:
            return None
        try:
            line.decode()
            message = msgspec.json.decode(line, type=Raw)
            batch = msgspec.json.decode(line, type=list[Raw]) if line.startswith(b"[") else None
        except UnicodeDecodeError as error:
            raise Failure(PARSE_ERROR, "not_json", bad_byte(error, f" at offset {error.start}")) from None
        except msgspec.DecodeError as error:
            raise Failure(PARSE_ERROR, "not_json", f"the line is not whole, valid JSON: {error}") from None
        except RecursionError:
            raise Failure(PARSE_ERROR, "not_json", "the line is nested too deeply") from None
        if batch == []:
            raise Failure(INVALID_REQUEST, "bad_request", "the batch is empty")
        if batch and len(batch) > self._limits.batch:
            raise Failure(INVALID_REQUEST, "batch_too_long", f"a batch has at most {self._limits.batch:,} requests")
        return batch or message

    def _respond(self, message: Raw) -> bytes | None:
        id, is_notification = _NULL, False
        try:
            request = _request(message)
            id = request.id or _NULL
            name = _method_name(request)
            is_notification = not request.id
            response = _response(id, "result", self._call(name, request.params))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A plugin may raise anything at all.
            response = _response(id, "error", failure_of(error).error)
        return None if is_notification else response

    def _call(self, name: str, params: Raw) -> object:
        if name not in self._methods:
            raise Failure(METHOD_NOT_FOUND, "unknown_method", unknown("method", name, self._methods))
        method, kind = self._methods[name]
        try:
            given = _read_params(Raw(whole_numbers(bytes(params))), kind)
        except (msgspec.DecodeError, RecursionError) as error:
            problem = f"the params of {name} are wrong: {str(error)[:300]}; it takes {_fields(kind)}"
            raise Failure(INVALID_PARAMS, "bad_params", problem) from None
        return method(given)


def _first(value: Raw) -> bytes:
    """The first byte of a JSON value, which tells its type."""
    return bytes(memoryview(value)[:1])


def _request(message: Raw) -> _Request:
    if _first(message) != b"{":
        raise Failure(INVALID_REQUEST, "bad_request", "a request is an object")
    try:
        request = msgspec.json.decode(message, type=_Request)
    except RecursionError:
        # The stack is deeper here than it was when the line was parsed.
        raise Failure(PARSE_ERROR, "not_json", "the line is nested too deeply") from None
    if _first(request.id) in (b"{", b"[", b"t", b"f"):
        raise Failure(INVALID_REQUEST, "bad_request", "an id is a string, a number or null")
    return request


def _method_name(request: _Request) -> str:
    if _first(request.jsonrpc) != b'"' or msgspec.json.decode(request.jsonrpc) != "2.0":
        raise Failure(INVALID_REQUEST, "bad_request", 'a request has "jsonrpc": "2.0"')
    if _first(request.method) != b'"':
        raise Failure(INVALID_REQUEST, "bad_request", 'a request has a "method", which is a string')
    if _first(request.params) not in (b"", b"{", b"["):
        given = shown(bytes(request.params)[:100].decode(errors="replace"))
        raise Failure(INVALID_REQUEST, "bad_request", f'"params" is an object or an array, not {given}')
    return msgspec.json.decode(request.method, type=str)


def _read_params(params: Raw, kind: type[Struct]) -> Struct:
    if _first(params) != b"[":
        return msgspec.json.decode(params or b"{}", type=kind)
    values = msgspec.json.decode(params, type=list[Raw])
    if len(values) > len(names := positional(kind)):
        raise msgspec.ValidationError(f"there are {len(values):,} of them")
    return msgspec.json.decode(msgspec.json.encode(dict(zip(names, values, strict=False))), type=kind)


def _fields(kind: type[Struct]) -> str:
    return ", ".join(kind.__struct_fields__) or "none"


def _response(id: Raw, member: str, value: object) -> bytes:
    response = msgspec.json.encode({"jsonrpc": "2.0", "id": id, member: value})
    if not response.isascii():
        for letter, escaped in _LINE_ENDS.items():
            response = response.replace(letter, escaped)
    return response
