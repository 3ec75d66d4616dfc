import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import ifaddr
import pytest
import uvicorn

from svm_lab import classroom
from svm_lab.cli import serve
from svm_lab.cli.main import main
from svm_lab.scenes import carriers, document
from svm_lab.views.presets import PRESETS

STATE = PRESETS["figure-3-slack"].state


@pytest.fixture(autouse=True)
def in_a_scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_list_begins_each_line_with_a_preset(capsys):
    assert main(["figure", "--list"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(PRESETS)


@pytest.mark.parametrize("format", ["pdf", "svg", "png"])
def test_a_preset_a_link_a_file_and_a_figure_give_the_same_bytes_in_any_process(format):
    Path("matplotlibrc").write_text("font.size: 30\nsavefig.bbox: tight\n")
    program = Path(sys.executable).parent / "svm-lab"
    subprocess.run([program, "figure", "figure-3-slack", "-o", f"first.{format}"], check=True)
    Path("scene.json").write_bytes(document.to_json(STATE))
    link = f"http://127.0.0.1:8501/?scene={document.to_token(STATE)}&embed=true"
    for source in (link, "scene.json", f"first.{format}"):
        assert main(["figure", source, "-o", f"again.{format}"]) == 0
        assert Path(f"again.{format}").read_bytes() == Path(f"first.{format}").read_bytes()


def test_title_layers_and_caption(capsys):
    flags = ["--title", "Slack", "--layers", "boundary,errors", "--style", "paper", "--caption"]
    assert main(["figure", "figure-3-slack", "-o", "out.svg", *flags]) == 0
    view = carriers.from_file(Path("out.svg").read_bytes()).view
    assert (view.title, view.layers) == ("Slack", ("boundary", "errors"))
    assert "crosses mark training errors" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["two-point", "-o", "out.pdf"], "Did you mean two-points?"),
        (["out.pdf", "-o", "out.pdf"], "neither a scene file"),
        ([".", "-o", "out.pdf"], "Cannot read"),
        (["http://127.0.0.1:8501/", "-o", "out.pdf"], "no single “?scene=” part"),
        (["two-points"], "-o OUT"),
        (["two-points", "-o", "out.jpg"], "must end in .pdf"),
        (["two-points", "-o", "missing/out.pdf"], "Cannot write"),
        (["two-points", "-o", "out.pdf", "--layers", "stars"], "no layer stars"),
        (["two-points", "-o", "out.pdf", "--title", "<b>x</b>"], "no <markup>"),
        (["two-points", "-o", "out.pdf", "--title", "x" * 121], "at most 120"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_old_file(arguments, message, capsys):
    Path("out.pdf").write_text("precious")
    assert main(["figure", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.pdf", "precious")]


@pytest.fixture
def bound(monkeypatch):
    """The addresses that `svm-lab` listened on, with the server itself left out."""
    addresses = []
    monkeypatch.setattr(
        uvicorn.Server, "run", lambda _, sockets: addresses.append(sockets[0].getsockname())
    )
    monkeypatch.setattr(os, "environ", os.environ.copy())
    return addresses


def test_serving_skips_a_taken_port_stays_on_loopback_and_opens_the_browser(
    bound, monkeypatch, capsys
):
    opened, done = [], threading.Event()
    monkeypatch.setattr(serve.webbrowser, "open", lambda url: (opened.append(url), done.set()))
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(serve, "USUAL_PORTS", [taken])
        assert main([]) == 0
        assert main(["--port", str(taken)]) == 1
    [(host, port)] = bound
    assert host == "127.0.0.1"
    assert port != taken
    assert done.wait(5)
    assert opened == [f"http://127.0.0.1:{port}"]
    assert f"Cannot listen on port {taken}" in capsys.readouterr().err


def test_classroom_listens_everywhere_and_prints_the_real_networks_address_first(
    bound, monkeypatch, capsys
):
    adapters = {"lo": "127.0.0.1", "docker0": "198.51.100.1", "wlan0": "192.0.2.7"}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    hosts, listen = [], serve._listen
    # The test itself never opens a port to the network.
    monkeypatch.setattr(
        serve, "_listen", lambda host, port: (hosts.append(host), listen("127.0.0.1", port))[1]
    )
    assert main(["--classroom", "--no-browser", "--port", "0"]) == 0
    assert hosts == ["0.0.0.0"]
    assert f"The class opens http://192.0.2.7:{bound[0][1]}" in capsys.readouterr().out
    assert classroom.for_others("http://localhost:8501/compare") == "http://192.0.2.7:8501/compare"
    assert classroom.for_others("https://svm.example/") == "https://svm.example/"
