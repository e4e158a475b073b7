"""The Node process that holds the rules."""

import contextlib
import json
import os
import select
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Mapping
from io import BufferedReader
from typing import IO, cast

import numpy as np

from ._command import YahtzeeSimError, find_command, other_version
from ._messages import Fields, Reply, message, receive
from ._version import PROTOCOL, VERSION

LONGEST_GREETING = 1000
# A whole step of thousands of games then fits in one write. Only Linux can set this.
PIPE_BYTES = 2**20
# Waking a sleeping process can take longer than a step of a few games, so we stay awake this long for their reply.
AWAKE_SECONDS = 1e-4
FEW_GAMES = 256


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"Expected text, a number, a list or a dict, not {type(value).__name__}.")


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    # A fork of this process has a copy of every Child, and must leave the original's alone.
    if os.getpid() == owner:
        process.kill()
        process.wait()
    for stream in (process.stdin, process.stdout, log):
        with contextlib.suppress(OSError):
            cast(IO[bytes], stream).close()


class Child:
    """It ends when closed or collected, on Ctrl-C, and when our end closes its input."""

    def __init__(self) -> None:
        self._command = find_command()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._owner = os.getpid()
        self._turn = threading.Lock()
        try:
            self._process = subprocess.Popen(
                [*self._command, "serve-python"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log
            )
        except OSError as error:
            self._log.close()
            raise YahtzeeSimError(f"Cannot run {self._command[-1]}: {error.strerror}. Install it again.") from None
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(BufferedReader, self._process.stdout)
        self.close = weakref.finalize(self, _stop, self._process, self._log, self._owner)
        if sys.platform == "linux":
            import fcntl

            self._poll = select.poll()
            self._poll.register(self._output, select.POLLIN)

            with contextlib.suppress(OSError):
                fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        try:
            self._greet()
        except BaseException:
            self.close()
            raise

    def ask(self, fields: Fields | None, data: bytes = b"") -> Reply:
        """Raises ValueError for what the command refuses as bad input. Threads take turns."""
        text = json.dumps(fields, default=_plain, allow_nan=False).encode() if fields else b""
        if not self.close.alive:
            raise YahtzeeSimError("This was closed or interrupted, which ended its Node process. Make a new one.")
        if os.getpid() != self._owner:
            raise YahtzeeSimError("This belongs to the process that made it. Make a new one after a fork.")
        with self._turn:
            reply = self._exchange(text, data)
        if "error" in reply[0]:
            raise (ValueError if reply[0]["badInput"] else YahtzeeSimError)(reply[0]["error"])
        return reply

    def _exchange(self, text: bytes, data: bytes) -> Reply:
        try:
            self._input.write(message(text, data))
            self._input.flush()
            if not text and len(data) <= FEW_GAMES:
                self._stay_awake()
            return receive(self._output)
        except (OSError, EOFError):
            raise self._death() from None
        except BaseException:
            # Half a message may be left in the pipe.
            self.close()
            raise

    def _stay_awake(self) -> None:
        if sys.platform == "linux":
            until = time.perf_counter() + AWAKE_SECONDS
            while not self._poll.poll(0) and time.perf_counter() < until:
                os.sched_yield()

    def _greet(self) -> None:
        try:
            hello, _ = receive(self._output, LONGEST_GREETING)
        except OverflowError:
            raise other_version(self._command, "another program") from None
        except EOFError:
            death = self._death()
            if "Unknown command" in str(death):
                raise other_version(self._command, "an earlier release") from None
            raise death from None
        if (hello["release"], hello["protocol"]) != (VERSION, PROTOCOL):
            raise other_version(self._command, hello["release"])

    def _death(self) -> YahtzeeSimError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._log.seek(0)
        log = self._log.read().decode(errors="replace").strip()[-2000:]
        self.close()
        return YahtzeeSimError(f"The yahtzee-sim process ended with code {self._process.returncode}. {log}".strip())
