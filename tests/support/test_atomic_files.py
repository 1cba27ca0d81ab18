"""A file appears whole or not at all."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers.simulation import started
from helpers.support import PATIENCE
from remeld._support.writing import FileKind, atomic_file

ANY = FileKind("any file", lambda path: True)
WRITER = """
import sys, time
from pathlib import Path
from remeld._support.writing import FileKind, atomic_file
with atomic_file(sys.argv[1], FileKind("any file", bool), draft=Path(sys.argv[2])) as file:
    print("writing", flush=True)
    while True:
        time.sleep(0.01)
"""


def write(path, data, **keywords):
    with atomic_file(path, ANY, **keywords) as file:
        file.write(data)


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
@pytest.mark.parametrize(("name", "drafts"), [("SIGTERM", 0), ("SIGKILL", 1)])
def test_a_stopped_writer_s_draft_is_removed_by_itself_or_by_the_next(name, drafts, tmp_path):
    with started(tmp_path / "file", tmp_path / "draft", command=[sys.executable, "-c", WRITER]) as process:
        process.stdout.readline()
        process.send_signal(getattr(signal, name))
        assert (process.wait(PATIENCE), process.stderr.read()) == (-getattr(signal, name), "")
    assert len(os.listdir(tmp_path)) == drafts
    write(tmp_path / "file", b"whole", draft=tmp_path / "draft")
    assert os.listdir(tmp_path) == ["file"]


def test_writers_at_once_each_write_a_whole_file(tmp_path):
    versions = [bytes([number]) * 10_000 for number in range(200)]

    def write_and_read(data):
        write(tmp_path / "file", data)
        return (tmp_path / "file").read_bytes()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(write_and_read, versions)) <= set(versions)
    assert os.listdir(tmp_path) == ["file"]


def test_a_program_s_own_signal_handler_is_kept(tmp_path):
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with atomic_file(tmp_path / "file", ANY):
            assert signal.getsignal(signal.SIGTERM) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGTERM, before)


def test_the_longest_name_can_be_written(tmp_path):
    write(tmp_path / ("é" * 127), b"whole")
    assert (tmp_path / ("é" * 127)).read_bytes() == b"whole"
