"""Writes the WebAssembly as a JavaScript module. Usage: inline.py remeld.wasm inline.js

It is gzipped first, since a server compresses base64 badly.
"""

import gzip
import sys
from base64 import b64encode
from pathlib import Path

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_bytes(
        b'export const GZIPPED_BASE64 = "%s";\n' % b64encode(gzip.compress(source.read_bytes(), mtime=0))
    )
