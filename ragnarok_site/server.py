"""Run the site under Granian."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial

from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from ragnarok_site.gateway import Gateway
from ragnarok_site.network import open_to_lan

MOST_WORKERS = 4
# For reading, and as many for writing. Hundreds of threads were six times slower in a burst.
THREADS_A_WORKER = 2


def default_workers() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def check_port(address: str, port: int) -> None:
    """Raise `OSError` if the port is taken. Granian itself would share it without a word."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            # Lets a restart through while the last run's connections are still closing.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))
        probe.listen()


def run(address: str, port: int, workers: int, lan_url: str, on_start: Callable[[], None]) -> None:
    # A forked worker must not inherit an open database connection.
    connections.close_all()
    server = Granian(
        "ragnarok_site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=1 if sys.platform == "win32" else workers,
        # Without it, Ctrl-C waits for every browser to hang up.
        workers_kill_timeout=3,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        # Granian takes a closed terminal as a request to replace its workers, and runs on.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(partial(signal.signal, signal.SIGHUP, on_hangup))
    server.on_startup(on_start)
    # An argument, because on Windows and macOS a worker starts afresh and inherits no settings.
    server.serve(target_loader=partial(_load_in_worker, lan_url))


def _load_in_worker(lan_url: str, target: str) -> Gateway:
    from ragnarok_site.wsgi import application

    # isort: split
    # It imports models, which must wait until the line above has loaded the apps.
    from leagues.news import courier

    if sys.platform != "win32":
        # The parent stops its workers, and lets them finish what they are answering.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if lan_url:
        open_to_lan(lan_url)
    # What is loaded by now lives for good. Searching it for garbage would stall requests.
    gc.freeze()
    # A page makes thousands of short-lived objects, and the default searches after every 700.
    gc.set_threshold(10_000)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    courier.start()
    return Gateway(application, THREADS_A_WORKER)


def _exit_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
