"""JSON-RPC 2.0: from the bytes of a line to the bytes of its answer. It knows nothing of cards."""

import codecs
from collections.abc import Callable, Iterator

import msgspec
from msgspec import Raw, Struct

from remeld._engine.errors import as_engine_error, engine_error, error_object
from remeld._engine.limits import Limits
from remeld._support.files import bad_byte
from remeld._support.messages import shown
from remeld.errors import EngineError

_NULL, _ABSENT = Raw(b"null"), Raw()
# JSON allows these in a string, but some line readers would end the line at them.
_LINE_ENDS = {letter.encode(): f"\\u{ord(letter):04x}".encode() for letter in "\x85\u2028\u2029"}


class _Request(Struct):
    """Members stay as they were written, so an id is given back exactly, whatever its size or spelling."""

    jsonrpc: Raw = _ABSENT
    method: Raw = _ABSENT
    params: Raw = _ABSENT
    id: Raw = _ABSENT


class Server:
    def __init__(self, call: Callable[[str, str], object], limits: Limits) -> None:
        """`call` gives the result of a method, from its name and the JSON of its params."""
        self._call, self._limits = call, limits

    def answer(self, line: bytes) -> Iterator[bytes]:
        """The pieces of the line that answers, if one is due. A batch's answers are never all in memory."""
        try:
            message = self._parsed(line)
        except EngineError as error:
            yield _response(_NULL, "error", error_object(error)) + b"\n"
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
            raise engine_error("line_too_long", f"a line has at most {self._limits.line_bytes:,} bytes")
        line = line.removeprefix(codecs.BOM_UTF8).strip(b" \t\r")
        if not line:
            return None
        try:
            line.decode()
            message = msgspec.json.decode(line, type=Raw)
            batch = msgspec.json.decode(line, type=list[Raw]) if line.startswith(b"[") else None
        except UnicodeDecodeError as error:
            raise engine_error("not_json", bad_byte(error, f" at offset {error.start}")) from None
        except msgspec.DecodeError as error:
            raise engine_error("not_json", f"the line is not whole, valid JSON: {error}") from None
        except RecursionError:
            raise engine_error("not_json", "the line is nested too deeply") from None
        if batch == []:
            raise engine_error("bad_request", "the batch is empty")
        if batch and len(batch) > self._limits.batch:
            raise engine_error("batch_too_long", f"a batch has at most {self._limits.batch:,} requests")
        return batch or message

    def _respond(self, message: Raw) -> bytes | None:
        id, is_notification = _NULL, False
        try:
            request = _request(message)
            id = request.id or _NULL
            name = _method_name(request)
            is_notification = not request.id
            response = _response(id, "result", self._call(name, bytes(request.params).decode()))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A plugin may raise anything at all.
            response = _response(id, "error", error_object(as_engine_error(error)))
        return None if is_notification else response


def _first(value: Raw) -> bytes:
    """The first byte of a JSON value, which tells its type."""
    return bytes(memoryview(value)[:1])


def _request(message: Raw) -> _Request:
    if _first(message) != b"{":
        raise engine_error("bad_request", "a request is an object")
    try:
        request = msgspec.json.decode(message, type=_Request)
    except RecursionError:
        # The stack is deeper here than it was when the line was parsed.
        raise engine_error("not_json", "the line is nested too deeply") from None
    if _first(request.id) in (b"{", b"[", b"t", b"f"):
        raise engine_error("bad_request", "an id is a string, a number or null")
    return request


def _method_name(request: _Request) -> str:
    if _first(request.jsonrpc) != b'"' or msgspec.json.decode(request.jsonrpc) != "2.0":
        raise engine_error("bad_request", 'a request has "jsonrpc": "2.0"')
    if _first(request.method) != b'"':
        raise engine_error("bad_request", 'a request has a "method", which is a string')
    if _first(request.params) not in (b"", b"{", b"["):
        given = shown(bytes(request.params)[:100].decode(errors="replace"))
        raise engine_error("bad_request", f'"params" is an object or an array, not {given}')
    return msgspec.json.decode(request.method, type=str)


def _response(id: Raw, member: str, value: object) -> bytes:
    response = msgspec.json.encode({"jsonrpc": "2.0", "id": id, member: value})
    if not response.isascii():
        for letter, escaped in _LINE_ENDS.items():
            response = response.replace(letter, escaped)
    return response
