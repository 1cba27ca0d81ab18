"""Writes the pages of `remeld serve` as one file that needs no server. Usage: build.py PACKAGE FILE [FIRST_PAGE]

PACKAGE is the folder of the built JavaScript package. esbuild must be on the path.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from remeld._web.pages import HEAD, STATIC

HERE = Path(__file__).resolve().parent
STYLESHEET = re.compile(r'\s*<link rel="stylesheet" href="(.*?)">')
PAGE = re.compile(r"<title>(?P<title>.*)</title>.*<body(?P<attributes>[^>]*)>(?P<body>.*)</body>", re.DOTALL)


def bundled(entry: Path, *flags: str) -> str:
    command = ["esbuild", str(entry), "--bundle", "--minify", "--log-level=warning", *flags]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def script(package: Path) -> str:
    """The served pages' scripts, with the backend.js that is here in place of their own."""
    with tempfile.TemporaryDirectory() as folder:
        served = shutil.copytree(STATIC / "js", Path(folder, "python/remeld/_web/static/js"))
        local = shutil.copytree(HERE, Path(folder, "src/bindings/wasm/page"))
        shutil.copytree(package, local.with_name("package"))
        (served / "backend.js").write_text('export * from "../../../../../src/bindings/wasm/page/backend.js"')
        return bundled(local / "start.js", "--format=esm")


def style(html: str) -> str:
    return "".join(bundled(STATIC / path) for path in STYLESHEET.findall(html))


def template(name: str, html: str, css: str) -> str:
    [(title, attributes, body)] = PAGE.findall(html)
    body = re.sub(r'href="/(\w*)"', lambda link: f'href="#{link[1] or "index"}"', body)
    return f'<template data-page="{name}" data-title="{title}"{attributes}><style>{css}</style>{body}</template>'


def base64(content: bytes) -> str:
    return b64encode(content).decode()


def policy(code: str, styles: list[str]) -> str:
    """Has the browser itself hold the page to making no request."""
    allowed_code, *allowed_styles = (f"'sha256-{base64(sha256(text.encode()).digest())}'" for text in (code, *styles))
    allowed = f"script-src {allowed_code} 'wasm-unsafe-eval'; style-src {' '.join(allowed_styles)}"
    return f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; worker-src blob:; {allowed}"


def single_file(package: Path, first: str = "index") -> str:
    pages = {path.stem: path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.html"))}
    code, shared, styles = script(package), style(HEAD), {name: style(html) for name, html in pages.items()}
    icon = f"data:image/svg+xml;base64,{base64((STATIC / 'icon.svg').read_bytes())}"
    head = STYLESHEET.sub("", HEAD).replace("icon.svg", icon)
    templates = "\n".join(template(name, html.replace("icon.svg", icon), styles[name]) for name, html in pages.items())
    return f"""<!doctype html>
<html lang="en" data-first="{first}">
  {head}
    <meta http-equiv="Content-Security-Policy" content="{policy(code, [shared, *styles.values()])}">
    <title>Remeld</title>
    <style>{shared}</style>
    <script type="module">{code}</script>
  </head>
  <body><noscript>Remeld needs JavaScript. Open this file in a web browser.</noscript>{templates}</body>
</html>
"""


if __name__ == "__main__":
    source, target, *first_page = sys.argv[1:]
    Path(target).write_bytes(single_file(Path(source), *first_page).encode())
