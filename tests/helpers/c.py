"""What `make c` writes, called through ctypes."""

import ctypes
import json
import sys
import weakref
from functools import cache

from helpers.engine import Client, compact
from helpers.support import ROOT
from helpers.tools import needs_built

DIST = ROOT / "dist" / "c"


@cache
def library():
    path = DIST / ("libremeld.dylib" if sys.platform == "darwin" else "libremeld.so")
    needs_built(path, "c")
    loaded = ctypes.CDLL(str(path))
    loaded.remeld_version.restype, loaded.remeld_engine_new.restype = ctypes.c_char_p, ctypes.c_void_p
    loaded.remeld_engine_free.argtypes = loaded.remeld_cancel.argtypes = loaded.remeld_text_free.argtypes = [
        ctypes.c_void_p
    ]
    loaded.remeld_call.argtypes = [ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_void_p]
    return loaded


def called(engine, method, params, parse=json.loads):
    """The number and the parsed reply of one call, whose arguments are bytes or None."""
    reply = ctypes.c_void_p()
    number = library().remeld_call(engine, method, params, ctypes.byref(reply))
    text = ctypes.string_at(reply)
    library().remeld_text_free(reply)
    return number, parse(text)


class CClient(Client):
    """As a client of `remeld engine`, for a new engine of the C library."""

    def __init__(self):
        self.engine = library().remeld_engine_new()
        weakref.finalize(self, library().remeld_engine_free, self.engine)

    def text(self, method, params):
        """From JSON text to JSON text."""
        number, reply = called(self.engine, method.encode(), params.encode(), bytes.decode)
        assert number == 0, reply
        return reply

    def respond(self, method, params):
        number, reply = called(self.engine, method.encode(), compact(params))
        assert number == 0 or number == reply["code"]
        return {"error" if number else "result": reply}
