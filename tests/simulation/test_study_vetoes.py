"""A veto that hides legal plays spoils a study or an environment, so it is refused."""

import json

import pytest

import remeld
from helpers.support import DATA
from helpers.terminal import invoke
from remeld import studies
from remeld.env import env, single, vector
from remeld.plugin import Variant, hookimpl


def vetoing(refuses, **hooks):
    hooks |= {
        "remeld_variant": lambda: Variant("vetoing", base="machiavelli"),
        "remeld_veto": lambda action: "no" if action.play and refuses(action.play) else None,
    }
    return remeld.register(type("Vetoing", (), {name: staticmethod(hookimpl(hook)) for name, hook in hooks.items()}))


def short_meld(play):
    return any(len(meld) < 4 for meld in play.table)


def test_a_study_is_refused_with_the_options_that_say_the_same(tmp_path):
    with pytest.raises(remeld.InputError, match=r"min_run=4 and min_group=4.*remeld_find_play.*--allow-missed-plays"):
        remeld.simulate(vetoing(short_meld), out=tmp_path / "r")
    assert not (tmp_path / "r").exists()


def test_a_flag_runs_it_anyway_and_the_folder_remembers_the_doubt(tmp_path):
    arguments = "--deals", 1, "--threads", 1, "--out", tmp_path / "r", "--json", "--allow-missed-plays"
    [warning] = json.loads(invoke("simulate", vetoing(short_meld), *arguments).stdout)["warnings"]
    assert "hides legal plays from the bots" in warning
    assert studies.load(tmp_path / "r").summaries[0].warnings == [warning]


def test_an_older_folder_says_that_its_veto_hid_plays():
    assert "is not loaded" in studies.load(DATA / "formats" / "0.2.0" / "vetoed").summaries[0].warnings[0]
    vetoing(short_meld)
    assert "hides legal plays" in studies.load(DATA / "formats" / "0.2.0" / "vetoed").summaries[0].warnings[0]


@pytest.mark.parametrize("make", [remeld.simulate, env])
def test_a_finder_that_finds_nothing_is_named(make):
    with pytest.raises(remeld.InputError, match="mend its remeld_find_play"):
        make(vetoing(lambda play: len(play.cards) > 3, remeld_find_play=lambda: None))


@pytest.mark.parametrize("refuses", [lambda play: False, lambda play: len(play.cards) > 4, None])
def test_a_veto_that_hides_nothing_runs_with_no_warning(refuses):
    name = vetoing(refuses) if refuses else remeld.register(DATA / "plugins" / "royal_last.py")
    assert remeld.simulate(name, deals=2, threads=1).warnings == []
    assert single(name).action_masks().any()


def test_the_environments_are_refused_too():
    name = vetoing(short_meld)
    for make in (env, single, lambda *given, **more: vector(*given, 1, **more)):
        with pytest.raises(remeld.InputError, match=r"hides legal plays from the masks.*remeld_find_play"):
            make(name)
        assert make(name, allow_missed_plays=True).rules.has_veto
