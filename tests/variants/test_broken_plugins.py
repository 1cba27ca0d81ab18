"""A plugin that cannot be used is named, and the others still work."""

import json
import re

import pytest

import remeld
from helpers.authoring import hook, registered, source, with_path, written
from helpers.support import VARIANTS, run


def turn(phases):
    return hook("turn()", f"return Turn([{phases}])")


def option(arguments):
    return hook("options()", f"return [Option({arguments})]")


FAULTS = {
    "import no_such_module": "ModuleNotFoundError",
    "def (": "SyntaxError",
    "raise SystemExit(0)": "SystemExit",
    hook("dekc()", "pass"): "unknown hook 'remeld_dekc'; did you mean 'remeld_deck'?",
    "@hookimpl\ndef remled_deck(): pass": "did you mean 'remeld_deck'?",
    hook("deck(player)", "pass"): "unknown argument 'player'; did you mean 'players'?",
    hook("options(players)", "pass"): "remeld_options takes no arguments",
    hook("deck(players=4)", "pass"): "would never be given players",
    hook("deck(*, players)", "pass"): "would never be given players",
    hook("perform()", "yield"): "wrapper=True",
    "@hookimpl(wrapper=True)\ndef remeld_deck(): pass": "must yield",
    "@hookimpl\nasync def remeld_start(): pass": "cannot be async",
    "def remeld_deck(): pass": "remeld_deck lacks @hookimpl",
    hook("deck()", "return {'packs': 1}"): "remeld_deck must give Deck",
    hook("deck()", "return Deck(packs='two')"): "packs",
    hook("deck()", "return Deck(packs=9)"): "packs must be",
    hook("melds()", "return Melds(ace='middle')"): "middle",
    hook("card_points()", "return 1.5"): "remeld_card_points must give int",
    hook("opening()", "return Opening(30, values={})"): "remeld_opening raised TypeError",
    hook("bots()", "return ['mine']"): "remeld_bots must give Mapping",
    hook("bots()", "return {'mine': 3}"): "no function or class",
    hook("bots()", "return {'greedy': print}"): "clashes with a built-in bot",
    option("'packs', 1, 'Packs.'"): "a name that the engine has taken",
    option("'size', 9, 'Size.', high=5"): "the option size must be",
    option("'size', 1, 'Size.', choices=[1, 'two']"): 'not "two"',
    option("'size', 1, 5"): "help text",
    turn(""): "1 to 32 phases",
    turn("Phase('a', [play(), draw(to='b')])"): 'there is no phase "b"',
    turn("Phase('a', [draw()])"): "no phase allows a play",
    turn("Phase('a', [play()])"): "nothing to do",
    turn("Phase('a', [play(), draw()]), Phase('b', [draw()])"): "never reached",
    turn("Phase('a', [play(), draw(to='b')]), Phase('b', [pass_(to='b')])"): "never leads to the end",
    turn("Phase('a', [play, draw])"): "draw() with its brackets",
    turn("play(), draw()"): "a Turn takes phases",
    turn("Phase('a', [play(), draw(), knock(when=lambda view: True)])"): "when takes CAN_PLAY",
    turn("Phase('a', [play(), draw(when=not CAN_PLAY)])"): "write ~A for not A",
    turn("Phase('a', [play(), draw(), knock(when=OPENED and CAN_PLAY)])"): "when=[A, B]",
    turn("Phase('a', [play(), draw(), knock(when=OPENED | CAN_PLAY)])"): "two steps for A or B",
    hook("deck()", "return Deck(packs=print)"): "does not belong there",
    turn("Phase('a', [play(), draw(), custom('poke')])"): "add remeld_actions and remeld_perform",
    turn("Phase('a', [play(), draw(), custom('Poke him')])"): "lower-case letters",
}
NAMES = {f"faulty{place}": fault for place, fault in enumerate(FAULTS)}


def install(folder, name, text):
    """Lays out a package as pip does."""
    (folder / f"plugin_{name}.py").write_text(text, encoding="utf-8")
    about = folder / f"plugin_{name}-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: plugin-{name}\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[remeld]\n{name} = plugin_{name}\n")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, fault in NAMES.items():
        install(folder, name, source(fault, name=name))
    install(folder, "sound", source("print('noise')", name="sound"))
    install(folder, "usurper", source(hook("deck()", "return Deck(hand_size=3)"), name="tahiti"))
    install(folder, "left", source(name="contested", about="aliases=['west']"))
    install(folder, "right", source(name="contested"))
    for name in ("north", "south"):
        bots = hook("bots()", "return {'pole': print}")
        install(folder, name, source(bots, name=name, about="aliases=['cold']"))
    install(folder, "orphan", source(name="orphan", about="base='faulty0'"))
    return with_path(folder)


def test_each_broken_plugin_is_reported_and_the_rest_are_listed(installed):
    done = run("variants", "--json", env=installed)
    assert done.returncode == 0
    assert [one["name"] for one in json.loads(done.stdout)] == sorted([*VARIANTS, "north", "sound", "south"])
    warnings = done.stderr.splitlines()
    for name, fault in NAMES.items():
        assert [line for line in warnings if re.search(rf"\b{name}\b", line) and FAULTS[fault] in line], name
    assert len([line for line in warnings if "'contested'" in line]) == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("faulty0", "faulty0 (plugin_faulty0) cannot be loaded: ModuleNotFoundError"),
        ("orphan", "faulty0 (plugin_faulty0) cannot be loaded"),
        ("usurper", "usurper (plugin_usurper) clashes with tahiti"),
        ("contested", "left (plugin_left) clashes with right (plugin_right)"),
        ("west", "left (plugin_left) clashes with right (plugin_right)"),
        ("cold", "north (plugin_north) clashes with south (plugin_south)"),
        ("nonesuch", "Some plugins could not be loaded"),
        ("nonesuch", "--plugin"),
    ],
)
def test_asking_for_a_broken_or_contested_name_says_why(installed, name, words):
    done = run("rules", name, env=installed)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_contested_bot_is_refused(installed):
    done = run("simulate", "north", "--deals", 1, "--bots", "pole", env=installed)
    assert (done.returncode, "clashes with south" in done.stderr) == (2, True)


def test_a_built_in_keeps_its_name_and_a_sound_plugin_works(installed):
    assert json.loads(run("rules", "tahiti", "--json", env=installed).stdout)["deck"]["hand_size"] == 5
    assert run("check-variant", "sound", "--deals", 1, env=installed).returncode == 0


@pytest.mark.parametrize("name", NAMES)
def test_registering_a_broken_plugin_changes_nothing(name, tmp_path):
    with pytest.raises(remeld.RemeldError, match=re.escape(FAULTS[NAMES[name]])) as refusal:
        registered(tmp_path, NAMES[name], name=name)
    assert name in str(refusal.value)
    with pytest.raises(remeld.RulesError, match="unknown variant"):
        remeld.rules(name)


@pytest.mark.parametrize(
    ("about", "words"),
    [
        ("base='machiaveli'", "did you mean 'machiavelli'"),
        ("base='trial'", "builds on itself"),
        ("players=[1, 2]", "from 2 to 8 players"),
        ("players=4", "players"),
        ("aliases=['finagle']", "clashes with manipulation"),
        ("aliases=['No Good']", "lower-case"),
    ],
)
def test_a_wrong_description_is_refused(about, words, tmp_path):
    with pytest.raises(remeld.PluginError, match=words):
        registered(tmp_path, about=about)


def test_an_edited_file_replaces_itself_unless_it_is_broken(tmp_path):
    for size in (5, 6):
        name = registered(tmp_path, hook("deck()", f"return Deck(hand_size={size})"))
    with pytest.raises(remeld.PluginError):
        registered(tmp_path, "def (")
    assert remeld.rules(name).deck.hand_size == 6


def test_an_installed_plugins_own_file_may_be_given_as_a_plugin(tmp_path):
    install(tmp_path, "sound", source(name="sound"))
    assert run("rules", "sound", "--plugin", tmp_path / "plugin_sound.py", env=with_path(tmp_path)).returncode == 0


@pytest.mark.parametrize("plugin", ["absent.py", "notes.txt", "nul\0.py", "", 7, None, re])
def test_what_is_no_plugin_is_refused(plugin):
    with pytest.raises(remeld.PluginError):
        remeld.register(plugin)


def test_a_plugin_file_saved_on_windows_loads(tmp_path):
    path = written(tmp_path, about="'Déjà vu.'")
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    remeld.register(path)
    assert [one.summary for one in remeld.list_variants() if one.name == "trial"] == ["Déjà vu."]
