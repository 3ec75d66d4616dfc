"""Serve the app."""

import argparse
import os
import runpy
import socket
import threading
import webbrowser
from contextlib import suppress

from svm_core import InvalidInput
from svm_lab import classroom
from svm_lab.locations import APP_ROOT

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
USUAL_PORTS = range(8501, 8521)  # links keep working from day to day if the port does


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, metavar="N", help="default: the first free one from 8501"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument(
        "--classroom", action="store_true", help="serve the local network, not only this machine"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    import streamlit  # a second that the other commands need not wait
    import uvicorn

    with _listen(EVERY_INTERFACE if options.classroom else LOOPBACK, options.port) as listener:
        app = runpy.run_path(str(APP_ROOT / "app.py"))["app"]
        # Reading a setting makes Streamlit set uvicorn's log level: let it, before we set ours.
        base = streamlit.get_option("server.baseUrlPath").strip("/")
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}/{base}".rstrip("/")
        print(f"SVM Lab is at {address}")
        if options.classroom:
            _announce_to_class(port, base)
        print("Press Ctrl+C to stop it.", flush=True)
        if not options.no_browser:  # its request waits at the socket until the server is up
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            ws_per_message_deflate=False,
            h11_max_incomplete_event_size=256_000,  # an oversized link gets our message, not a 400
            timeout_graceful_shutdown=2,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _announce_to_class(port: int, base: str) -> None:
    hosts = classroom.local_addresses()
    if not hosts:
        print("This machine is on no network, so nobody else can reach it.")
        return
    os.environ.setdefault(classroom.VARIABLE, hosts[0])
    print(
        "The class opens "
        + "\n  or ".join(f"http://{host}:{port}/{base}".rstrip("/") for host in hosts)
    )
    print("There is no login: anyone on this network can use it.")


def _listen(host: str, port: int | None) -> socket.socket:
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        # asyncio turns off Nagle's 40 ms delay only on a socket that says it is TCP.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name != "nt":  # on Windows this option would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, candidate))
            listener.listen(1024)
        except (OSError, OverflowError) as error:
            listener.close()
            reason = getattr(error, "strerror", None) or "Ports run from 0 to 65535"
        else:
            return listener
    raise InvalidInput(f"Cannot listen on port {candidate}. {reason}. Choose another with --port.")
