"""Real Nostr relays on loopback, each a process of its own, so that a test can kill one."""

import asyncio
import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from nostr_sdk import (
    Event,
    LocalRelayBuilder,
    WritePolicy,
    WritePolicyResult,
    uniffi_set_event_loop,
)

from e2e.support import ROOT


class Relay(NamedTuple):
    url: str
    process: subprocess.Popen[str]


@contextlib.contextmanager
def relay(module: str = "e2e.relays") -> Iterator[Relay]:
    """rust-nostr's; or with "e2e.second_relay", the package nostr-relay."""
    command = [sys.executable, "-m", module]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Relay(process.stdout.readline().strip(), process)
        finally:
            process.kill()


class OnTime(WritePolicy):  # type: ignore[misc]
    """As strict about the clock as some public relays are."""

    async def admit_event(self, event: Event, socket_addr: str) -> WritePolicyResult:
        early = event.created_at().as_secs() > time.time() + 3
        return WritePolicyResult.REJECT("invalid: early") if early else WritePolicyResult.ACCEPT()


async def _serve() -> None:
    uniffi_set_event_loop(asyncio.get_running_loop())
    server = LocalRelayBuilder().addr("127.0.0.1").write_policy(OnTime()).build()
    await server.run()
    print(str(await server.url()).rstrip("/"), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve())
