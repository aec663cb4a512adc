"""Run the site under Granian."""

import multiprocessing
import os
import socket
import sys
import threading
from collections.abc import Callable

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

MOST_WORKERS = 4
# Granian's own default was six times slower in a burst.
THREADS_A_WORKER = 2


def check_port(address: str, port: int) -> None:
    """Raise `OSError` if the port is taken. Granian itself would share it without a word."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            # Lets a restart through while the last run's connections are still closing.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))
        probe.listen()


def run(address: str, port: int, on_start: Callable[[], None]) -> None:
    # A forked worker must not inherit an open database connection.
    connections.close_all()
    server = Granian(
        "ragnarok_site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=1 if sys.platform == "win32" else min(os.cpu_count() or 1, MOST_WORKERS),
        blocking_threads=THREADS_A_WORKER,
        # Without it, Ctrl-C waits for every browser to hang up.
        workers_kill_timeout=3,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    )
    server.on_startup(on_start)
    server.serve(target_loader=_load_in_worker)


def _load_in_worker(target: str) -> WSGIHandler:
    from ragnarok_site.wsgi import application

    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return application


def _exit_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
