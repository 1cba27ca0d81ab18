"""Times moves at `remeld serve`: many tables of four clients each, on loopback, with the database on the disk.

    python benches/serving.py [--tables 200] [--think 2] [--seconds 30] [--slow-bots 0]

Every client plays Rummikub as `greedy` would, after thinking for a random time that averages `--think` seconds. A
move's time runs from sending it to its acknowledgement, which comes once it is stored and the table has been told.

Each of `--slow-bots` further tables has a bot that never rests from one hard search. Only the other tables are timed.
"""

import argparse
import asyncio
import os
import random
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import httpx
import msgspec
from websockets.asyncio.client import connect

import remeld
from remeld.plugin import hookimpl

RULES = remeld.rules("rummikub", 4, match_deals=1000)


@hookimpl
def remeld_bots():
    """The server loads this file as a plugin."""
    return {"slow": slow_bot}


def slow_bot(view):
    """Searches for some seconds, as a bot does that meets a hard position, and then makes the first move offered."""
    end = time.monotonic() + 5
    while time.monotonic() < end:
        with suppress(remeld.SearchLimit):
            remeld.count_arrangements(RULES, RULES.cards, budget=5_000_000)
    return view.actions[0]


def chosen_move(view):
    position = remeld.Position(RULES, view["table"], view["hand"], opened=view["opened"][view["seat"]])
    if (play := position.best_play()) is not None:
        return {"table": str(play.table)}
    return "draw" if view["stock_size"] else "pass"


async def play(socket, think, chance, times):
    sent, snapshot = None, None
    async for text in socket:
        message = msgspec.json.decode(text)
        if message["type"] == "reply":
            assert "error" not in message, message
            if message["id"] == 0:
                times.append(time.perf_counter() - sent)
                sent = None
        elif message["type"] == "snapshot":
            snapshot = message
        if sent is None and snapshot and snapshot["is_ending_unseen"]:
            request = {"type": "seen", "id": 1, "at": 0, "deals": len(snapshot["scores"])}
            snapshot = None
            await socket.send(msgspec.json.encode(request).decode())
        if sent is None and snapshot and snapshot["turn"]:
            request = {"type": "act", "id": 0, "at": snapshot["at"], "move": chosen_move(snapshot["view"])}
            await asyncio.sleep(chance.uniform(0, 2 * think))
            sent, snapshot = time.perf_counter(), None
            await socket.send(msgspec.json.encode(request).decode())


def seat_tokens(http, bot=None):
    """Sets up a table of four people, or of four bots, and gives the tokens by which to connect."""
    rules = {"variant": RULES.variant, "players": 4, "options": dict(RULES.options)}
    seats = [{"name": f"Player {seat}", "bot": bot} for seat in range(4)]
    invitation = http.post("/api/tables", json={"rules": rules, "seats": seats}).raise_for_status().json()["invitation"]
    if bot:
        return [invitation]
    tokens = [secrets.token_hex(18) for _ in seats]
    for seat, token in enumerate(tokens):
        claim = {"type": "claim", "seat": seat, "token": token, "name": f"Player {seat}"}
        http.post(f"/api/links/{invitation}/seats", json=claim).raise_for_status()
    return tokens


async def measure(address, tables, think, seconds, slow_bots):
    sockets = []
    for number, bot in enumerate([None] * tables + ["slow"] * slow_bots):
        # The server limits each address's rate, so each table comes from its own, as if through a proxy.
        headers = {"X-Forwarded-For": f"127.1.{number // 256}.{number % 256}"}
        with httpx.Client(base_url=f"http://{address}", headers=headers, trust_env=False, timeout=60) as http:
            for token in seat_tokens(http, bot):
                link = f"ws://{address}/api/links/{token}"
                sockets.append(await connect(link, additional_headers=headers, proxy=None))
    times, chance = [], random.Random(1)
    players = [asyncio.create_task(play(socket, think, chance, times)) for socket in sockets]
    failed, _ = await asyncio.wait(players, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    if failed:
        sys.exit(f"a client stopped: {failed.pop().exception()!r}")
    return list(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--think", type=float, default=2)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--slow-bots", type=int, default=0)
    given = parser.parse_args()
    # Not in the system's folder for temporary files, which may be in memory.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        command = [sys.executable, "-m", "remeld", "serve", "--port", "0", "--data", f"{folder}/tables.sqlite"]
        command += ["--plugin", __file__]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://([\d.:]+)", server.stdout.readline())[1]
                times = asyncio.run(measure(address, given.tables, given.think, given.seconds, given.slow_bots))
            finally:
                server.kill()
    cuts = statistics.quantiles([1000 * one for one in times], n=100)
    print(f"{given.tables} tables and {given.slow_bots} with a slow bot, load {os.getloadavg()[0]:.1f}")
    print(f"{len(times) / given.seconds:.0f} moves a second")
    print(f"a move: median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, worst {1000 * max(times):.1f} ms")


if __name__ == "__main__":
    main()
