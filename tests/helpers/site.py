"""A real `remeld serve` on a free loopback port, and clients of it."""

import json
import re
import secrets
import signal
import subprocess
from itertools import count

import httpx
from websockets.sync.client import connect

from helpers.support import COMMAND, PATIENCE
from remeld import Game, Match


def seeded(variant, players=2):
    """The save of a new match, for a test that depends on the cards: the server shuffles at random."""
    return json.loads(Match(variant, players, seed=1).to_json())


def staged(variant, hands, *tables, stock="", **options):
    """The save of a one-deal match of chosen hands, after the plays that leave `tables`."""
    game = Game.from_cards(variant, hands, stock, **{"match_deals": 1} | options)
    for table in tables:
        game.apply(table if table == "draw" else game.view(game.seat).position.check(table))
    return json.loads(Match(game.rules, seed=0).to_json()) | {"deals": [game.record()]}


def missed_win(*moves, **options):
    """A save in which seat 0 can go out, and seat 1 does so if it gets a turn."""
    table = "b4 b5 b6 / k4 k5 k6 / o7 o8 o9"
    return staged("rummikub", ["r6 r7 r8 r9", "b7"], *moves, stock="k1", table=table, opened=True, **options)


def seated(*names):
    """A name in lower case is a bot's."""
    return [{"name": name.title(), "bot": name} if name.islower() else {"name": name} for name in names]


class Site:
    def __init__(self, folder, *arguments):
        self.data, self._errors, self.port = folder / "tables.sqlite", folder / "errors.txt", 0
        self._arguments = [str(argument) for argument in arguments]
        self.start()

    def start(self):
        """Starts the server, on the port that it had before if it has run already."""
        command = [*COMMAND, "serve", "--port", str(self.port), "--data", str(self.data), "--pause", "0"]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen([*command, *self._arguments], stdout=subprocess.PIPE, stderr=errors)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline().decode())
        assert found, self.errors
        self.address, self.port = found[0], int(found[1])
        self.http = httpx.Client(base_url=self.address, timeout=PATIENCE, trust_env=False)

    def stop(self, *signals):
        """Gives the exit status."""
        self.http.close()
        for number in signals or [signal.SIGKILL]:
            self.process.send_signal(number)
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    @property
    def errors(self):
        return self._errors.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def invite(self, match, *names, **setup):
        """The key and the invitation of a new table, for a variant's name, a choice of rules or a save."""
        rules = {"variant": match, "players": len(names)} if isinstance(match, str) else match
        start = {"save": match} if "deals" in rules else {"rules": rules}
        response = self.http.post("/api/tables", json={"seats": seated(*names)} | start | setup)
        assert response.status_code == 200, response.text
        return response.json()

    def take_seat(self, invitation, seat, token=None, **request):
        """Claims a seat by `name`, or moves it by `code`. Gives its token, or the code of the refusal."""
        token, kind = token or secrets.token_hex(18), "transfer" if "code" in request else "claim"
        body = {"type": kind, "seat": seat, "token": token} | request
        response = self.http.post(f"/api/links/{invitation}/seats", json=body)
        return token if response.status_code == 200 else response.json()["error"]["code"]

    def table(self, match, *names, **setup):
        """A table that has started, with hints and a save's own cards. `seats` has each person's token."""
        table = self.invite(match, *names, **{"hints": True, "keep_cards": True} | setup)
        table["seats"] = [
            None if name.islower() else self.take_seat(table["invitation"], seat, name=name)
            for seat, name in enumerate(names)
        ]
        for client in [self.visit(token) for token in table["seats"] if token]:
            client.until(lambda snapshot: True)
            client.socket.close()
        return table

    def socket(self, token, **keywords):
        address = f"ws://127.0.0.1:{self.port}/api/links/{token}"
        return connect(address, proxy=None, open_timeout=PATIENCE, max_queue=None, close_timeout=1, **keywords)

    def visit(self, token):
        return Client(self.socket(token).__enter__())


class Client:
    """It keeps every message, as it came over the wire."""

    def __init__(self, socket):
        self.socket, self.heard, self.snapshot, self._ids = socket, [], None, count()
        self.hello = self.hear()
        if self.hello["started"]:
            self.until(lambda snapshot: True)

    def hear(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "snapshot":
            self.snapshot = message
        return message

    def next_of(self, kind):
        while (message := self.hear())["type"] != kind:
            pass
        return message

    def until(self, is_wanted):
        while self.snapshot is None or not is_wanted(self.snapshot):
            self.hear()
        return self.snapshot

    def send(self, kind, **members):
        id = next(self._ids)
        self.socket.send(
            json.dumps({"type": kind, "id": id, "at": self.snapshot["at"] if self.snapshot else 0} | members)
        )

    def ask(self, kind, **members):
        self.send(kind, **members)
        return self.reply()

    def reply(self):
        return self.next_of("reply")

    def do(self, kind, **members):
        reply = self.ask(kind, **members)
        assert "error" not in reply, reply
        return reply["result"]

    def refusal(self, kind, **members):
        return self.ask(kind, **members)["error"]["code"]

    def take_turn(self):
        """Lays out the hint if there is one, and else takes the first action offered."""
        if hint := self.do("hint"):
            self.do("arrange", table=hint["table"], loose=hint["loose"])
            self.do("commit")
        else:
            self.do("act", move=self.snapshot["turn"]["actions"][0])
