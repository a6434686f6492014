"""The `parlour` command's output and refusals. e2e/test_delivery.py runs it from a wheel."""

import io
import re
import socket
import tomllib

import pytest

import parlour
from parlour.publish import export
from parlour.records.limits import MAX_BYTES
from parlour.site import cli, output
from tests.support import FOLDER

RECORD = '[Game "EVL"]\n[Seat1 "Zoë 黒"]\n\n1. c2 e3 2. c2\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "site", lambda: {"index.html": b"site"})
    (tmp_path / "game.txt").write_bytes(RECORD.encode())
    (tmp_path / "latin.txt").write_bytes('[Game "EVL"] {é}'.encode("latin-1"))
    (tmp_path / "illegal.txt").write_bytes(b'[Game "EVL"] c2 c2')
    return tmp_path


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        try:
            status = cli.main(arguments)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert status
        assert out == ""
        (line,) = err.splitlines()
        return line

    return run


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(["--version"])
    assert (stop.value.code, *capsys.readouterr()) == (0, f"parlour {parlour.__version__}\n", "")


def test_the_package_takes_its_version_from_the_same_place():
    settings = tomllib.loads((FOLDER.parent / "pyproject.toml").read_text("utf-8"))
    source = (FOLDER.parent / settings["tool"]["hatch"]["version"]["path"]).read_text("utf-8")
    assert "version" in settings["project"]["dynamic"]
    assert re.findall(r'__version__ = "(.*)"', source) == [parlour.__version__]


def test_export_passes_its_options_on(capsys):
    assert cli.main(["export", "game.txt", "--as", "svg", "--at", "1", "--theme", "dark"]) == 0
    options = {"at": 1, "theme": "dark", "base_url": None, "detail": None}
    assert capsys.readouterr().out.strip() == export(parlour.load(RECORD), "svg", **options).strip()


def test_export_reads_and_writes_utf_8_whatever_the_locale(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RECORD.encode()), "ascii"))
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(out := io.BytesIO(), "ascii"))
    assert cli.main(["export", "-", "--as", "record"]) == 0
    assert "Zoë 黒" in out.getvalue().decode()


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("", "required"),
        ("export game.txt", "--as"),
        ("export game.txt --as png", "png"),
        ("export game.txt --as svg --at many", "many"),
        ("export game.txt --as svg --at 99", "3"),
        ("export missing.txt --as svg", "missing.txt"),
        ("export . --as svg", "directory"),
        ("export latin.txt --as svg", "not UTF-8"),
        ("export illegal.txt --as svg", "c2"),
        ("serve --port 70000", "not a port"),
        ("build game.txt", "game.txt"),
    ],
)
def test_a_refusal_is_one_line(refusal, command, says):
    assert says in refusal(*command.split())


def test_oversize_input_is_refused_without_being_read(refusal, monkeypatch):
    source = io.BytesIO(b" " * 3 * MAX_BYTES)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(source))
    assert "at most 1 MB" in refusal("export", "-", "--as", "record")
    assert source.tell() == MAX_BYTES + 1


def test_a_port_in_use_is_refused(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in refusal("serve", "--port", port)
