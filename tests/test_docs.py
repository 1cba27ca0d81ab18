"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import doctest
import importlib
import os
import re
import shlex

import pytest

from helpers.support import ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\s*)?^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
GENERATED = re.compile(r"(<!-- generated: (\w+)\.(\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return [code for skipped, code in BLOCK.findall(text_of(page)) if not skipped]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner(verbose=False)
    for code in examples(page):
        if code.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
        else:
            exec(compile(code, page.name, "exec"), names)


def test_the_commands_of_the_readme_run(tmp_path):
    commands = re.findall(r"^remeld (.*)", text_of(PAGES[0]), re.MULTILINE)
    assert commands
    for command in commands:
        brief = command.replace("20000", "200").replace("playtest", "playtest --effort 0.02")
        done = run(*shlex.split(brief), cwd=tmp_path, input="")
        assert done.returncode == 0, done.stderr


@each_page
def test_links_lead_somewhere(page):
    for target, section in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if section:
            headings = re.findall(r"^#+ (.*)", text_of(linked), re.MULTILINE)
            assert section in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each_page
def test_generated_tables_are_current(page):
    """`<!-- generated: cli.commands -->` starts what `commands()` in `tests/reference/cli.py` gives.

    `REMELD_UPDATE=1 pytest tests/test_docs.py -k generated` writes them all anew.
    """

    def filled(found):
        start, module, function, end = found.groups()
        return f"{start}\n{getattr(importlib.import_module(f'reference.{module}'), function)().strip()}\n\n{end}"

    current = GENERATED.sub(filled, text_of(page))
    if os.environ.get("REMELD_UPDATE"):
        page.write_bytes(current.encode())
    assert text_of(page) == current


def is_named(name, text):
    return any(re.search(rf"\b{name}\b", code) for code in re.findall(r"```.*?```|`[^`]*`", text, re.DOTALL))


@pytest.mark.parametrize(
    ("module", "page"),
    [
        ("plugin", "hooks"),
        ("testing", "hooks"),
        ("json", "embedding"),
        ("engine", "engine"),
        ("studies", "simulation"),
        ("env", "rl"),
    ],
)
def test_each_module_s_page_names_all_that_it_exports(module, page):
    together = {
        "hooks": ("hooks", "turns", "matches", "melds"),
        "simulation": ("simulation", "simulation-reference", "tournament", "playtest"),
    }
    pages = together.get(page, (page,))
    text = "\n".join(text_of(ROOT / "docs" / f"{one}.md") for one in pages)
    assert [name for name in importlib.import_module(f"remeld.{module}").__all__ if not is_named(name, text)] == []
