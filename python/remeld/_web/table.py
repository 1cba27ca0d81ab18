"""A table with visitors at it: it takes their requests in turn, stores each change, and then tells everyone."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

import msgspec

import remeld
from remeld._web import scenes
from remeld._web.denial import Denial, denial_of, failed
from remeld._web.limits import Limits
from remeld._web.messages import Act, AnyRequest, AskHint, Commit, Resign
from remeld._web.sitting import Sitting
from remeld._web.store import Entry, Store
from remeld._web.threads import aside

_MOVES_RETOLD = 60
_PAUSES_BETWEEN_DEALS = 4


class Visitor:
    """One connection. Its `outbox` ends with None when it is to be cut off."""

    def __init__(self, seat: int | None, most_unread: int) -> None:
        self.seat, self._most_unread = seat, most_unread
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def tell(self, message: object) -> None:
        if self.outbox.qsize() <= self._most_unread:
            is_behind = self.outbox.qsize() == self._most_unread
            self.outbox.put_nowait(None if is_behind else msgspec.json.encode(message).decode())


class Table:
    """Bots move and clocks run only while somebody is here. A bot waits `pause` seconds, so that people can follow."""

    _sitting: Sitting

    def __init__(self, name: str, store: Store, limits: Limits, pause: float) -> None:
        self._name, self._store, self._limits, self._pause = name, store, limits, pause
        self._lock, self._is_loaded = asyncio.Lock(), False
        self._visitors: set[Visitor] = set()
        self._bots: dict[int, remeld.Bot] = {}
        self._stand_in: asyncio.Task[None] | None = None
        self._turn: tuple[int, int] | None = None
        self._turn_began = time.monotonic()

    async def join(self, visitor: Visitor) -> None:
        async with self._lock:
            await self._load()
            scene = await aside(partial(scenes.scene, self._sitting, visitor.seat, _MOVES_RETOLD))
            if not self._visitors:
                self._await_move()
            self._visitors.add(visitor)
            visitor.tell(scenes.greeting(self._sitting, visitor.seat))
            visitor.tell(scene | self._clock())
            self._tell_presence()

    async def leave(self, visitor: Visitor) -> None:
        async with self._lock:
            self._visitors.discard(visitor)
            self._tell_presence()
            if not self._visitors:
                self._dismiss_stand_in()

    def clear(self) -> None:
        """Cuts every visitor off."""
        for visitor in self._visitors:
            visitor.outbox.put_nowait(None)

    async def consult(self, question: Callable[[Sitting], object]) -> object:
        async with self._lock:
            await self._load()
        return await aside(partial(question, self._sitting))

    async def answer(self, seat: int | None, request: AnyRequest) -> object:
        """Carries out a request, or raises a `Denial`."""
        try:
            if seat is None:
                raise Denial("onlooker", "this link is for watching")
            if isinstance(request, AskHint):
                return await aside(partial(scenes.hint, self._sitting, seat))
            if isinstance(request, Act | Commit | Resign):
                await self._change(request.at, lambda sitting: sitting.answering(seat, request))
            else:
                await self._change(request.at, lambda sitting: sitting.edited(seat, request))
        except Exception as error:
            raise denial_of(error, is_in_game=True) from None
        return None

    async def _load(self) -> None:
        if not self._is_loaded:
            stored = await self._store.load(self._name)
            try:
                self._sitting, self._is_loaded = await aside(partial(Sitting.restored, stored)), True
            except Exception as error:
                raise failed(error) from None

    async def _change(self, at: int, step: Callable[[Sitting], Sitting]) -> None:
        async with self._lock:
            if at != len(self._sitting.entries):
                raise Denial("stale", "the game has moved on")
            seats = {visitor.seat for visitor in self._visitors}

            def prepared() -> tuple[Sitting, dict[int | None, dict[str, object]]]:
                after = step(self._sitting)
                return after, {seat: scenes.scene(after, seat, len(after.entries) - at) for seat in seats}

            after, shown = await aside(prepared)
            if is_move := len(after.entries) > at:
                await self._store.add_move(self._name, at, after.entries[-1])
            else:
                await self._store.keep_draft(self._name, remeld.json.dumps(after.draft))
            self._sitting = after
            if is_move:
                self._await_move()
            for visitor in self._visitors:
                visitor.tell(shown[visitor.seat] | self._clock())

    def _await_move(self) -> None:
        """Starts the clock if a turn has begun, and the stand-in if a bot is to move or time can run out."""
        self._dismiss_stand_in()
        match, setup = self._sitting.match, self._sitting.setup
        turn, before = (len(match.results), match.view(None).turns), self._turn
        is_new_deal = before is not None and before[0] != turn[0]
        if turn != before:
            self._turn, self._turn_began = turn, time.monotonic()
        if is_new_deal:
            self._bots.clear()
        if not match.is_over and (setup.seats[match.seat].bot or setup.turn_seconds):
            pause = self._pause * (_PAUSES_BETWEEN_DEALS if is_new_deal else 1)
            self._stand_in = asyncio.create_task(self._move_for_seat(self._sitting, pause))

    def _dismiss_stand_in(self) -> None:
        """Only the holder of the lock calls this, so a stand-in is never stopped halfway through a change."""
        if self._stand_in not in (None, asyncio.current_task()) and self._stand_in:
            self._stand_in.cancel()
        self._stand_in = None

    async def _move_for_seat(self, sitting: Sitting, pause: float) -> None:
        try:
            if bot := sitting.setup.seats[sitting.match.seat].bot:
                entry, _ = await asyncio.gather(self._choice_of(bot, sitting), asyncio.sleep(pause))
            else:
                await asyncio.sleep(self._clock()["seconds_left"] or 0)
                entry = await aside(partial(sitting.default_entry, "time"))
            await self._change(len(sitting.entries), lambda now: now.after(entry))
        except Exception as error:
            denial = failed(error)
            for visitor in self._visitors:
                visitor.tell({"type": "trouble", "error": denial.as_data()})

    async def _choice_of(self, name: str, sitting: Sitting) -> Entry:
        """A bot that fails or takes too long makes the default move, and is replaced by a fresh one."""
        seat = sitting.match.seat
        try:
            async with asyncio.timeout(self._limits.bot_seconds):
                bot = self._bots.pop(seat, None) or await aside(partial(remeld.bot, name))
                entry = await aside(partial(sitting.bot_entry, bot))
        except Exception as error:
            failed(remeld.BotError(f"the bot {name} did not move: {error!r}"))
            return await aside(partial(sitting.default_entry, "fault"))
        self._bots[seat] = bot
        return entry

    def _clock(self) -> dict[str, float | None]:
        seconds = self._sitting.setup.turn_seconds
        return {"seconds_left": seconds and max(0, self._turn_began + seconds - time.monotonic())}

    def _tell_presence(self) -> None:
        seats = sorted({visitor.seat for visitor in self._visitors if visitor.seat is not None})
        for visitor in self._visitors:
            visitor.tell({"type": "present", "seats": seats})
