"""Writes the WebAssembly as a JavaScript module, packed for package/lzma.ts. Usage: inline.py remeld.wasm inline.js"""

import lzma
import sys
from base64 import b64encode
from pathlib import Path

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    wasm = source.read_bytes()
    packed = lzma.compress(wasm, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA1, "lc": 3, "lp": 0, "pb": 0}])
    target.write_bytes(
        b'export const SIZE = %d;\nexport const PACKED_BASE64 = "%s";\n' % (len(wasm), b64encode(packed))
    )
