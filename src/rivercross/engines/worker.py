"""A process of its own, for work that Python can't interrupt: it can always be killed."""

import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import sleep
from typing import IO, Any

from rivercross.budget import Budget

AHEAD = 1000  # Items that may wait to be read.


class Died(Exception):
    """The process ended in the middle of its work."""


class Worker:
    """Runs one generator at a time. What that prints goes to standard error."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for us, and we then stop it.
        )
        self._inbox: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._finished = Event()
        arguments = self._process, self._inbox, self._finished
        Thread(target=_collect, args=arguments, daemon=True).start()
        self.close = weakref.finalize(self, _kill, self._process)
        self.busy = False

    @property
    def is_free(self) -> bool:
        return not self.busy and self._process.poll() is None

    @property
    def is_waiting(self) -> bool:
        """The generator has ended, and its last items are yet to be read."""
        return self.busy and self._finished.is_set()

    def start(self, function: Callable[..., Iterable[object]], *arguments: object) -> None:
        assert self._process.stdin
        self.busy = True
        self._finished.clear()
        with suppress(OSError):  # If it has died, reading will say so.
            pickle.dump((function, arguments), self._process.stdin)
            self._process.stdin.flush()

    def items(self, budget: Budget) -> Iterator[Any]:
        """What the generator yields or raises. If the budget cuts this short, it can be resumed."""
        if self._process.pid not in budget.helpers:
            budget.helpers.append(self._process.pid)
        while self.busy:
            budget.check()
            try:
                kind, content = self._inbox.get(timeout=min(0.05, budget.left))
            except Empty:
                continue
            self.busy = kind == "item"
            if kind == "item":
                yield content
            elif kind == "error":
                raise content
            elif kind == "gone":
                code = self._process.wait()
                self.close()  # It may have left processes of its own.
                raise Died(f"its process ended with code {code}")


def _messages(pipe: IO[bytes]) -> Iterator[Any]:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def _collect(process: subprocess.Popen[bytes], inbox: SimpleQueue[Any], finished: Event) -> None:
    assert process.stdout
    for message in _messages(process.stdout):
        if message[0] != "item":
            finished.set()
        inbox.put(message)
        while inbox.qsize() > AHEAD and process.returncode is None:
            sleep(0.01)
    finished.set()
    inbox.put(("gone", None))


def _kill(process: subprocess.Popen[bytes]) -> None:
    _kill_family(process.pid)
    process.kill()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
    process.wait()


def kill_descendants(pid: int) -> None:
    import psutil

    descendants = []
    with suppress(psutil.Error):  # Any of them may have just ended.
        descendants = psutil.Process(pid).children(recursive=True)
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()


def _kill_family(worker: int) -> None:
    """End whatever a worker has started. Except on Windows, that ends the worker too."""
    kill_descendants(worker)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker, signal.SIGKILL)  # Its group still has those whose parents have gone.


def _serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            for request in _messages(requests):
                inbox.put(request)
            _kill_family(os.getpid())  # Its parent has gone.
        finally:
            os._exit(0)

    def reply(kind: str, content: object = None) -> None:
        message = pickle.dumps((kind, content))
        with suppress(OSError):  # Its parent has gone, and `listen` is about to end it.
            replies.write(message)
            replies.flush()

    Thread(target=listen, daemon=True).start()
    while True:
        function, arguments = inbox.get()
        try:
            for item in function(*arguments):
                reply("item", item)
            reply("end")
        except Exception as error:
            reply("error", error)


if __name__ == "__main__":
    _serve()
