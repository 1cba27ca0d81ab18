// Who is at the table and how they stand: the seats, the clock, the scores, the log, and how a deal ended.

/** @import {Deck} from "../deck.js" */
/** @import {Child} from "../dom.js" */
/** @import {Hello, Line, Snapshot} from "../types.js" */
/** @import {Connection} from "./connection.js" */
import { button, counted, dialog, fill, find, make, titled } from "../dom.js";
import { cardsOf } from "../words.js";
import { CARDS_KNOWN, offerStandIn } from "./seating.js";
import { Sequel } from "./sequel.js";

const MOST_LINES = 200;
const LOW_SECONDS = 10;
const ENDINGS = new Map([
  ["out", "a player went out"],
  ["knock", "a player knocked"],
  ["stock", "the stock ran out"],
  ["blocked", "nobody could go on"],
  ["resigned", "a player resigned"],
]);
const SIGNED = new Intl.NumberFormat("en", { signDisplay: "always" });

export class Scoreboard {
  /** @type {number[]} */
  present = [];
  #deck;
  #hello;
  #connection;
  #sequel;
  #deadline = Number.NaN;
  /** How many cards each seat held when this player's last turn ended. @type {number[]} */
  #sizesLastTurn = [];

  /** @param {Deck} deck @param {Hello} hello @param {string} link @param {Connection} connection */
  constructor(deck, hello, link, connection) {
    this.#deck = deck;
    this.#hello = hello;
    this.#connection = connection;
    this.#sequel = new Sequel(hello, link, connection);
    if (hello.turn_seconds) setInterval(() => this.#showClock(), 250);
  }

  /** @param {number} seat */
  name(seat) {
    return this.#hello.seats[seat].name;
  }

  /** @param {Snapshot} snapshot @param {Snapshot} before */
  show(snapshot, before) {
    const isTurnOver = before.turn && !snapshot.turn;
    if (isTurnOver || dealOf(snapshot) !== dealOf(before)) this.#sizesLastTurn = snapshot.view.hand_sizes;
    this.#deadline = snapshot.winners ? Number.NaN : performance.now() + 1000 * (snapshot.seconds_left ?? Number.NaN);
    this.#showClock();
    this.showSeats(snapshot);
    // Someone may have offered a rematch since the scores were shown.
    const steps = snapshot.has_rematch && document.querySelector("dialog.ending .choices");
    if (steps) fill(steps, ...this.afterMatchLinks(snapshot));
    const stock = find("stock");
    stock.textContent = String(snapshot.view.stock_size);
    stock.ariaLabel = `${counted(snapshot.view.stock_size, this.#deck.noun)} in the stock`;
    find("deal").textContent = `Deal ${dealOf(snapshot) + 1}${snapshot.deals ? `\nof ${snapshot.deals}` : ""}`;
    const notes = Object.entries(snapshot.view.state).map(([key, value]) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return make("p", {}, make("strong", {}, `${titled(key)}: `), text);
    });
    const review = snapshot.scores.length > 0 && !snapshot.winners && make("p", {}, this.#sequel.reviewLink(snapshot));
    fill(find("scores"), this.#scores(snapshot), this.#hints(snapshot), review, ...notes);
  }

  /** @param {Snapshot} snapshot */
  showSeats(snapshot) {
    const { view, totals, playing, hints_used, stand_ins } = snapshot;
    offerStandIn(this.#hello, snapshot, this.present, this.#connection);
    const seats = this.#hello.seats.map(({ name, bot }, seat) => {
      const isAway = !bot && !this.present.includes(seat);
      const role = seat === this.#hello.seat ? "you" : (bot || stand_ins.includes(seat)) && roleOf(bot);
      const state = !playing.includes(seat) ? "out" : isAway ? "away" : view.missed_turns[seat] > 0 && "skips";
      const change = view.hand_sizes[seat] - (this.#sizesLastTurn[seat] ?? view.hand_sizes[seat]);
      return make(
        "li",
        { class: "seat", "aria-current": !view.is_over && seat === view.to_move && "true" },
        make("span", { class: "avatar", "aria-hidden": "true" }, [...name][0].toUpperCase()),
        make(
          "span",
          { class: "name" },
          make("bdi", {}, name),
          role && make("em", { class: "detail" }, role),
          view.opened[seat] && openedMark(),
        ),
        make(
          "small",
          {},
          ...counted(view.hand_sizes[seat], this.#deck.noun)
            .split(/(?= )/)
            .map((word) => make("span", {}, word)),
          change !== 0 && make("em", { class: "change", title: "Since your last turn" }, SIGNED.format(change)),
          make("span", { class: "detail" }, ` · score ${totals[seat]}`),
          state && make("em", {}, state),
          hints_used[seat] > 0 && make("em", {}, counted(hints_used[seat], "hint")),
        ),
      );
    });
    fill(find("seats"), ...seats);
  }

  /** @param {Line[]} lines @param {boolean} isAll Whether they replace the log so far. */
  addToLog(lines, isAll) {
    const log = find("log");
    if (isAll) fill(log, this.#hello.cards_known && make("p", { class: "trouble" }, CARDS_KNOWN));
    log.append(...lines.map((line) => make("p", {}, ...this.#deck.sentence(line))));
    while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  /** @param {Snapshot} snapshot */
  winnersText({ winners, last_deal }) {
    return `${this.names(winners ?? last_deal?.winners ?? []) || "Nobody"} won the ${winners ? "match" : "deal"}`;
  }

  /** @param {Snapshot} snapshot @param {() => void} onClose */
  showEnding(snapshot, onClose) {
    const ending = snapshot.last_deal;
    if (!ending) return;
    const hands = (ending.hands ?? []).map((cards, seat) => [
      make("th", { scope: "row" }, this.name(seat), ending.winners.includes(seat) && " ★"),
      make("td", { class: "left" }, cards.length ? this.#deck.row(this.#deck.sorted(cards, "suit")) : "nothing"),
      ...numberCells([ending.scores[seat], snapshot.totals[seat], snapshot.wins?.[seat]]),
    ]);
    const melds = ending.table.map((meld) => this.#deck.row(cardsOf(meld)));
    const betweenDeals = [button("Next deal", () => opened.close(), "primary"), this.#sequel.reviewLink(snapshot)];
    const opened = dialog(
      this.winnersText(snapshot),
      make(
        "p",
        { class: "summary" },
        `Deal ${snapshot.scores.length} ended: ${ENDINGS.get(ending.end) ?? ending.end.replaceAll("_", " ")}.`,
      ),
      grid(["Player", "Left in hand", "Deal", "Total", ...(snapshot.wins ? ["Won"] : [])], hands),
      this.#hints(snapshot),
      make("details", {}, make("summary", {}, "The final table"), make("div", { class: "melds" }, ...melds)),
      make("p", { class: "trouble", role: "alert" }),
      make("div", { class: "choices" }, ...(snapshot.winners ? this.afterMatchLinks(snapshot) : betweenDeals)),
    );
    opened.classList.add("ending");
    opened.addEventListener("close", onClose);
  }

  /** @param {Snapshot} snapshot */
  #hints({ hints_used }) {
    const users = hints_used.flatMap((count, seat) => (count ? [`${this.name(seat)} ${count}`] : []));
    return users.length > 0 && make("p", { class: "summary" }, `Hints used: ${users.join(", ")}.`);
  }

  /** @param {number[]} seats */
  names(seats) {
    return new Intl.ListFormat("en").format(seats.map((seat) => (seat === this.#hello.seat ? "You" : this.name(seat))));
  }

  /** @param {Snapshot} snapshot */
  afterMatchLinks(snapshot) {
    return this.#sequel.afterMatch(snapshot);
  }

  /** @param {Snapshot} snapshot */
  #scores({ scores, totals, wins }) {
    const shown = scores.map((deal, at) => ({ deal, title: `Deal ${at + 1}` })).slice(-2);
    const rows = totals.map((total, seat) => [
      make("th", { scope: "row" }, this.name(seat)),
      ...numberCells([...shown.map(({ deal }) => deal[seat]), total, wins?.[seat]]),
    ]);
    return grid(["Player", ...shown.map(({ title }) => title), "Total", ...(wins ? ["Won"] : [])], rows);
  }

  #showClock() {
    const [clock, seconds] = [find("clock"), Math.max(0, Math.ceil((this.#deadline - performance.now()) / 1000))];
    clock.hidden = Number.isNaN(seconds);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("low", seconds <= LOW_SECONDS);
  }
}

/** @param {string | null} bot */
function roleOf(bot) {
  const level = bot?.match(/level=(\d+)/)?.[1];
  return level ? `level ${level}` : "bot";
}

/** The deal that is on the table, counted from 0. @param {Snapshot} snapshot */
export function dealOf({ scores, winners }) {
  return scores.length - (winners ? 1 : 0);
}

function openedMark() {
  const attributes = { class: "opened", role: "img", "aria-label": "has opened", title: "Has opened" };
  return make("span", attributes, "✓", make("span", {}, " opened"));
}

/** A cell for each number that is given. @param {(number | undefined)[]} numbers */
function numberCells(numbers) {
  return numbers.filter((number) => number !== undefined).map((number) => make("td", {}, String(number)));
}

/** @param {string[]} headings @param {Child[][]} rows */
function grid(headings, rows) {
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row))));
}
