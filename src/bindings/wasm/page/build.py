"""Writes the solver page of `remeld serve` as one file that needs no server. Usage: build.py remeld.wasm PAGE

esbuild must be on the path.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import msgspec

import remeld
from remeld._web.catalogue import SEARCH_STEPS, Catalogue
from remeld._web.pages import STATIC, content_of

HERE = Path(__file__).resolve().parent


def bundled(entry: Path, *flags: str) -> str:
    command = ["esbuild", str(entry), "--bundle", "--minify", "--log-level=warning", *flags]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def page_script() -> str:
    """The served page's script, with the solver.js that is here in place of its own."""
    with tempfile.TemporaryDirectory() as folder:
        scripts = shutil.copytree(STATIC / "js", Path(folder, "js")) / "solver"
        (scripts / "solver.js").write_bytes(b"export * from " + msgspec.json.encode(str(HERE / "solver.js")))
        return bundled(scripts / "main.js", "--format=esm")


def python_parts() -> dict[str, object]:
    """What the page would have asked Python for: each variant's usual rules in words, and every face."""
    sheets: dict[str, dict[int, object]] = {}
    drawn: dict[str, object] = {}
    for variant in Catalogue().contents["variants"]:
        name, options = variant["name"], {option["name"]: option for option in variant["options"]}
        for players in variant["players"]:
            rules = remeld.rules(name, players)
            # The form lists the options.
            sections = [section for section in remeld.describe(rules) if not section[0].startswith("Options")]
            values = {option: rules.options[option] for option in options}
            sheets.setdefault(name, {})[players] = {"options": values, "sections": sections}
        widest = {option: options[option]["high"] for option in ("suits", "ranks")}
        drawn |= remeld.handbook(remeld.rules(name, jokers=1))["faces"]
        drawn |= remeld.handbook(remeld.rules(name, jokers=1, **widest))["faces"]
    return {"sheets": sheets, "faces": drawn, "budget": SEARCH_STEPS}


def base64(content: bytes) -> str:
    return b64encode(content).decode()


def policy(script: str, style: str) -> str:
    """Has the browser itself hold the page to making no request."""
    scripts, styles = (f"'sha256-{base64(sha256(text.encode()).digest())}'" for text in (script, style))
    allowed = f"script-src {scripts} 'wasm-unsafe-eval'; style-src {styles}; img-src data:; worker-src blob:"
    return f"default-src 'none'; base-uri 'none'; form-action 'none'; {allowed}"


def page(wasm: bytes) -> str:
    html = content_of(STATIC / "solver.html")
    stylesheet = re.compile(r'\s*<link rel="stylesheet" href="(.*?)">')
    style, script = "".join(bundled(STATIC / path) for path in stylesheet.findall(html)), page_script()
    worker = bundled(HERE / "worker.js")
    # Within a script element, "<" could begin its end.
    built = msgspec.json.encode(python_parts() | {"worker": worker, "wasm": wasm}).decode().replace("<", r"\u003c")
    inline = f"""<meta http-equiv="Content-Security-Policy" content="{policy(script, style)}">
    <style>{style}</style>
    <script id="built" type="application/json">{built}</script>
    <script type="module">{script}</script>"""
    icon = f"data:image/svg+xml;base64,{base64((STATIC / 'icon.svg').read_bytes())}"
    html = stylesheet.sub("", html).replace("icon.svg", icon)
    # There is no lobby to go back to.
    html = re.sub(r'<a class="brand".*?>(.*?)</a>', r'<span class="brand">\1</span>', html)
    return re.sub(r"<script .*?</script>", lambda _: inline, html)


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    target.write_bytes(page(source.read_bytes()).encode())
