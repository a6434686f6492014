"""The package nostr-relay on loopback, in memory: a relay that shares no code with the first."""

import asyncio
import socket

import uvicorn
from nostr_relay.config import Config
from nostr_relay.storage import get_metadata, get_storage
from nostr_relay.web import create_app


async def serve():
    Config.load()
    Config.storage["sqlalchemy.url"] = "sqlite+aiosqlite:///:memory:"
    Config.logging = {"version": 1}
    app, storage = create_app(), get_storage()
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical"))
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    async with storage.db.begin() as connection:
        await connection.run_sync(get_metadata().create_all)
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    await serving


if __name__ == "__main__":
    asyncio.run(serve())
