"""The example that studies hoarding."""

import runpy
import sys

from helpers.support import ROOT


def test_the_hoarding_study_prints_its_tables_and_draws_its_plot(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["study", "8", str(tmp_path / "plot.png")])
    runpy.run_path(str(ROOT / "examples" / "hoarding_study.py"), run_name="__main__")
    assert capsys.readouterr().out.count("| machiavelli |") == 2
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
