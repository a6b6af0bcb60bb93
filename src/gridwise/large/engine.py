"""Finds Dask, and the cluster to run on."""

import logging
import sys
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeAlias

from gridwise.core import extras
from gridwise.core.errors import GridError, quote

Client: TypeAlias = Any
"""A `distributed.Client`. Dask is optional, and most of it has no types."""
Task: TypeAlias = Any
"""A `dask.delayed` call."""

CONNECT_SECONDS: float = 3
WORKER_SECONDS: float = 10


def require(name: str) -> Any:
    return extras.require(name, "large")


def current_client() -> Client | None:
    """The Dask `Client` in force, or None. A local run need not import `distributed`."""
    if "distributed" not in sys.modules:
        return None
    try:
        return require("distributed").get_client()
    except ValueError:
        return None


@contextmanager
def connect(address: str) -> Iterator[Client]:
    """Yields a `Client` of the scheduler at `address`, which is the current one in the block.

    A cluster that can't be reached, can't do the work or is lost on the way is a GridError.
    """
    distributed = require("distributed")
    cluster = f"the Dask cluster at {quote(address, 100)}"
    with _quiet():
        try:
            _check_reachable(address.strip())
            client = distributed.Client(address.strip())
        except (ValueError, OverflowError):
            raise GridError(
                f"{quote(address, 100)} is not a scheduler's address: expected tcp://HOST:PORT"
            ) from None
        except Exception:  # whatever else listens at that port fails the handshake in its own way
            raise GridError(f"can't reach {cluster}: is its scheduler running?") from None
        try:
            _check_workers(client, cluster)
            yield client
        except distributed.KilledWorker:
            raise GridError(f"workers of {cluster} keep dying: see their logs") from None
        except (CancelledError, distributed.comm.CommClosedError):
            raise GridError(f"lost {cluster} before the work was done") from None
        except Exception:
            if client.status == "running":
                raise
            raise GridError(f"lost {cluster} before the work was done") from None
        finally:
            client.close(timeout=CONNECT_SECONDS)


def _check_reachable(address: str) -> None:
    """A `Client` would wait forever on a port that accepts and then says nothing."""
    import asyncio

    distributed = require("distributed")
    security = distributed.Security().get_connection_args("client")

    async def handshake() -> None:
        async with asyncio.timeout(CONNECT_SECONDS):
            await (await distributed.comm.connect(address, **security)).close()

    with ThreadPoolExecutor(1) as thread:  # the caller's may already run an event loop
        thread.submit(asyncio.run, handshake()).result()


def _check_workers(client: Client, cluster: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise GridError(f"{cluster} has no workers: start one with 'dask worker'") from None

    def version() -> object:  # an inner function travels by value, so it runs without gridwise too
        return import_module("gridwise").__version__

    for worker, theirs in client.run(version, on_error="return").items():
        if isinstance(theirs, ImportError | str) and theirs != version():
            raise GridError(f"worker {worker} of {cluster} needs gridwise {version()}")


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each failure that `connect` reports in one line."""
    logger = logging.getLogger("distributed.client")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            yield
    finally:
        logger.disabled = was_disabled
