"""A table that has pages open. It stores each change, and then tells every page."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

import remeld
from remeld._web import snapshots
from remeld._web.auto_moves import Bots, after_time_up
from remeld._web.client import Client
from remeld._web.errors import RequestError, public_error, server_error
from remeld._web.limits import Limits
from remeld._web.messages import (
    AnyRequest,
    AskHint,
    AskTransfer,
    ClaimSeat,
    Rematch,
    SeatBot,
    SeenScores,
    StopWaiting,
    TransferSeat,
)
from remeld._web.state import TableState
from remeld._web.store import Store
from remeld._web.stored import Link
from remeld._web.threads import in_thread
from remeld._web.transfers import Transfers

_PAUSES_BETWEEN_DEALS = 4
# A page that is only being reloaded must not lose its turn to a bot.
_PAUSES_BEFORE_STAND_IN = 8
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.25, 8


class Table:
    """Bots move and clocks run only while a page is open. A bot waits `pause` seconds, so that people can follow."""

    state: TableState

    def __init__(self, key: str, store: Store, transfers: Transfers, limits: Limits, pause: float) -> None:
        self._key, self._store, self._transfers, self._limits, self._pause = key, store, transfers, limits, pause
        self._lock, self._is_loaded = asyncio.Lock(), False
        self._clients: set[Client] = set()
        self._bots = Bots(limits.bot_seconds)
        self._auto_move: asyncio.Task[None] | None = None
        self._hint: tuple[int, asyncio.Task[object]] | None = None
        self._turn: tuple[int, int] | None = None
        self._turn_began = self._opened = time.monotonic()
        self._last_seen: dict[int | None, float] = {}
        """When each seat's last page was closed. It is infinite while one is open."""

    async def load(self) -> None:
        async with self._lock:
            if not self._is_loaded:
                stored = await self._store.load(self._key)
                try:
                    self.state, self._is_loaded = await in_thread(partial(TableState.restored, stored)), True
                except Exception as error:
                    raise server_error(error) from None

    async def join(self, client: Client) -> None:
        async with self._lock:
            # The seat may have moved to another device while this page waited for the lock.
            await self._store.link(client.link.token)
            messages = await in_thread(partial(snapshots.on_joining, self.state, client.seat))
            self._clients.add(client)
            self._last_seen[client.seat] = math.inf
            if len(self._clients) == 1 or not self.state.setup.started:
                self._schedule()
            for message in messages:
                client.send(message | self._clock())
            self._send_presence()
        if client.seat in self.state.setup.stand_ins:
            await self._change(lambda state: state.on_return_of(client.seat))

    async def leave(self, client: Client) -> None:
        async with self._lock:
            self._clients.discard(client)
            if client.seat not in self._seats():
                self._last_seen[client.seat] = time.monotonic()
            self._send_presence()
            if not self._clients:
                self._schedule()

    def close(self, error: RequestError) -> None:
        for client in self._clients:
            client.refuse(error)

    async def take_seat(self, request: ClaimSeat | TransferSeat) -> None:
        """Gives a seat to the browser whose secret is the request's token."""
        link = Link(request.token, self._key, request.seat)
        if (held := await self._store.find_link(link.token)) == link:
            return  # The answer to an earlier request was lost.
        if held:
            raise RequestError("seated", "this browser has a seat already", 409)
        if isinstance(request, ClaimSeat):
            return await self._change(lambda state: state.with_player(request.seat, request.name), link)
        async with self._lock:
            self._transfers.redeem(link, request.code)
            await self._store.update(self._key, link=link)
            for client in self._clients:
                if client.seat == request.seat:
                    client.refuse(RequestError("seat_moved", "your seat has moved to another device"))

    async def answer(self, client: Client, request: AnyRequest) -> object:
        """Carries out a request, or raises a `RequestError`."""
        try:
            return await self._answer(client, request)
        except Exception as error:
            raise public_error(error, is_in_game=True) from None

    async def _answer(self, client: Client, request: AnyRequest) -> object:
        if (seat := client.seat) is None or client.is_closed:
            raise RequestError("onlooker", "you are only watching")

        def current(state: TableState) -> TableState:
            if request.at != len(state.moves):
                raise RequestError("stale", "the game has moved on")
            return state

        match request:
            case AskTransfer():
                code = self._transfers.issue(client.link)
                return {"invitation": await self._store.invitation(self._key), "code": code}
            case SeenScores():
                await self._change(lambda state: state.seen_by(seat, request.deals))
            case StopWaiting():
                if set(self.state.awaited) & self._present():
                    raise RequestError("not_away", "somebody is still looking at the scores")
                await self._change(lambda state: current(state).with_setup(paused=False))
            case SeatBot():
                await self._change(lambda state: self._with_bot(state, request.seat))
            case Rematch():
                return await self._rematch(request.invitation)
            case AskHint():
                await self._change(lambda state: current(state).with_hint(seat))
                return await self._shared_hint(current(self.state))
            case _:
                await self._change(lambda state: current(state).after_request(seat, request))
        return None

    def _with_bot(self, state: TableState, seat: int) -> TableState:
        away = time.monotonic() - self._last_seen.get(seat, self._opened)
        if seat not in state.setup.free and away < self._pause * _PAUSES_BEFORE_STAND_IN:
            raise RequestError("not_away", "that player is here, or was a moment ago; give them a few seconds")
        return state.with_bot(seat)

    async def _rematch(self, offered: str | None) -> str | None:
        """The first offer stands, unless its table has been deleted."""
        if not self.state.match.is_over:
            raise RequestError("not_over", "the match is not over")
        if (first := self.state.setup.rematch) and await self._store.find_link(first):
            return first
        await self._change(lambda state: state.with_setup(rematch=offered) if state.setup.rematch == first else state)
        return self.state.setup.rematch

    async def _shared_hint(self, state: TableState) -> object:
        """Searches once for each position, however often the hint is asked for."""
        if self._hint is None or self._hint[0] != len(state.moves):
            self._hint = len(state.moves), asyncio.create_task(in_thread(partial(snapshots.hint, state)))
        return await self._hint[1]

    async def _change(self, step: Callable[[TableState], TableState], link: Link | None = None) -> None:
        """Runs `step` without the lock, so that a slow one holds nobody up. It runs again if the table has changed."""

        def prepare(before: TableState) -> tuple[TableState, dict[int | None, list[snapshots.Message]]]:
            after = step(before)
            return after, {seat: snapshots.on_change(before, after, seat) for seat in seats if after is not before}

        seats: set[int | None] = set()
        while True:
            before, seats = self.state, seats | self._seats()
            after, messages = await in_thread(partial(prepare, before))
            if after is before:
                return
            async with self._lock:
                if self.state is before and self._seats() <= seats:
                    await self._commit(before, after, link)
                    for client in self._clients:
                        for message in messages[client.seat]:
                            client.send(message | self._clock())
                    return

    async def _commit(self, before: TableState, after: TableState, link: Link | None) -> None:
        is_move = len(after.moves) > len(before.moves)
        # A plan is stored only once its turn has come.
        if is_move or after.setup is not before.setup or after.draft is not before.draft:
            await self._store.update(
                self._key,
                setup=None if after.setup is before.setup else after.setup,
                move=(len(before.moves), after.moves[-1]) if is_move else None,
                draft=remeld.json.dumps(after.draft) if after.draft and after.draft is not before.draft else None,
                link=link,
            )
        self.state = after
        if is_move or before.to_move is None or before.setup.stand_ins != after.setup.stand_ins:
            self._schedule()

    def _schedule(self) -> None:
        """Starts the clock if a turn has begun, and plans what the server does next by itself.

        The caller holds the lock, so the task that is cancelled is never halfway through storing a change.
        """
        if self._auto_move and self._auto_move is not asyncio.current_task():
            self._auto_move.cancel()
        self._auto_move, state = None, self.state
        if state.to_move is None or not self._clients:
            self._turn, self._bots = None, Bots(self._limits.bot_seconds)
            needed = {seat for seat in range(len(state.setup.seats)) if not state.bot_at(seat)}
            if not state.setup.started and self._clients and self._present() >= needed:
                self._keep_trying(partial(self._change, lambda state: state.with_setup(started=True)))
            return
        turn, pause = (len(state.match.results), state.match.view(None).turns), self._pause
        if self._turn and self._turn[0] != turn[0]:
            self._bots, pause = Bots(self._limits.bot_seconds), pause * _PAUSES_BETWEEN_DEALS
        if turn != self._turn:
            self._turn, self._turn_began = turn, time.monotonic()
        if bot := state.bot_at(state.to_move):
            self._keep_trying(partial(self._move_bot, bot, state, pause))
        elif state.setup.turn_seconds:
            self._keep_trying(partial(self._move_on_time_up, state))

    def _keep_trying(self, work: Callable[[], Awaitable[None]]) -> None:
        """A failure may pass, as a full disk does."""

        async def run() -> None:
            wait, error = _FIRST_RETRY_SECONDS, None
            while True:
                try:
                    return await work()
                except Exception as cause:
                    error = error or server_error(cause)
                for client in self._clients:
                    client.send({"type": "error", "error": error.as_data()})
                await asyncio.sleep(wait)
                wait = min(2 * wait, _LONGEST_RETRY_SECONDS)

        self._auto_move = asyncio.create_task(run())

    async def _move_bot(self, name: str, state: TableState, pause: float) -> None:
        move, _ = await asyncio.gather(self._bots.choose(name, state.match), asyncio.sleep(pause))
        await self._change(lambda now: now.after(move) if now.match is state.match else now)

    async def _move_on_time_up(self, state: TableState) -> None:
        await asyncio.sleep(self._clock()["seconds_left"] or 0)
        await self._change(lambda now: after_time_up(now) if now.match is state.match else now)

    def _clock(self) -> dict[str, float | None]:
        seconds = self._turn and self.state.setup.turn_seconds
        return {"seconds_left": max(0, self._turn_began + seconds - time.monotonic()) if seconds else None}

    def _seats(self) -> set[int | None]:
        return {client.seat for client in self._clients}

    def _present(self) -> set[int]:
        return {client.seat for client in self._clients if client.seat is not None}

    def _send_presence(self) -> None:
        present = sorted(self._present())
        for client in self._clients:
            client.send({"type": "present", "seats": present})
