// One person against bots. It takes and sends the messages of the server's table, and stores each change first.

/** @import {Message} from "../../../../python/remeld/_web/static/js/table/connection.js" */
/** @import {Line, Snapshot} from "../../../../python/remeld/_web/static/js/types.js" */
/** @import {Match} from "../package/index.js" */
/** @import {StoredTable} from "./store.js" */
import { Refused } from "../../../../python/remeld/_web/static/js/api.js";
import { Draft } from "../package/index.js";
import { writeTable } from "./store.js";

const PAUSE_MILLISECONDS = 1000;
const MOVES_IN_FIRST_LOG = 60;
const STALE = { code: "stale", message: "the game has moved on" };

export class LocalTable {
  #key;
  #stored;
  #handle;
  #seat;
  #draft;
  /** How many moves and resignations there have been since the page was opened. */
  #at = 0;
  /** The moves of the match that the log has told. */
  #told;
  /** Stops the search for a bot's move or a hint, once the game has moved on. */
  #thought = new AbortController();

  /** @param {string} key @param {StoredTable} stored @param {Match} match @param {(message: Message) => void} handle */
  constructor(key, stored, match, handle) {
    this.#key = key;
    this.#stored = stored;
    this.match = match;
    this.#handle = handle;
    const { seats, hints } = stored;
    const seat = seats.findIndex(({ bot }) => !bot);
    this.#seat = seat;
    this.#draft = new Draft(match, seat);
    if (stored.draft) this.#draft.load(stored.draft);
    this.#told = Math.max(-1, match.moveCount - MOVES_IN_FIRST_LOG);
    const alone = { free: [], stand_ins: [], started: true, turn_seconds: null, cards_known: false };
    handle({ type: "hello", seat, variant: match.variant, seats, hints, ...alone });
    handle({ type: "present", seats: [seat] });
    handle(this.#snapshot(this.#news()));
    this.#letBotMove();
  }

  /** @param {any} request One of the server's `messages.py`. */
  async ask(request) {
    const [match, draft, seat] = [this.match, this.#draft, this.#seat];
    if (request.type === "seen") return this.#seen();
    if (request.at !== this.#at) throw new Refused(STALE);
    switch (request.type) {
      case "hint":
        return this.#hint();
      case "act":
        return this.#move(() => match.apply(request.move, seat));
      case "commit":
        return this.#move(() => draft.commit());
      case "default":
        return this.#move(() => match.defaultMove(seat));
      case "resign":
        return this.#move(() => match.resign(seat));
      case "move_cards":
        draft.move(request.cards, request.source, request.target, {
          at: request.place,
          picked: request.picked,
          split: true,
        });
        break;
      case "declare":
        draft.declare(request.pile, request.cards);
        break;
      case "arrange":
        draft.arrange(request.table, request.loose);
        break;
      case "history":
        draft[/** @type {"undo" | "redo" | "reset"} */ (request.how)]();
    }
    await this.#commit({});
  }

  /** The seat that may move now, if any. */
  get #toMove() {
    return this.#stored.is_ending_unseen ? null : this.match.seat;
  }

  async #seen() {
    if (!this.#stored.is_ending_unseen) return;
    await this.#commit({ is_ending_unseen: false });
    this.#letBotMove();
  }

  async #hint() {
    const { is_hinted, hints_used } = this.#stored;
    const { signal } = this.#thought;
    if (!is_hinted) await this.#commit({ is_hinted: true, hints_used: hints_used + 1 }, [["You asked for a hint"]]);
    const search = this.match.inWorker({ signal }).hint(this.#seat);
    const hint = await search.catch((error) => Promise.reject(signal.aborted ? new Refused(STALE) : error));
    return hint.cards.length ? hint : null;
  }

  /** Makes a move of the person's. @param {() => unknown} make */
  #move(make) {
    const { deal } = this.match;
    make();
    return this.#moved(this.#seat, deal);
  }

  /** @param {number} mover @param {number} deal The one in which the move was made. @param {Line[]} [remarks] */
  async #moved(mover, deal, remarks = []) {
    const [match, seat] = [this.match, this.#seat];
    const isDealOver = match.isOver || match.deal !== deal;
    const startsAfresh = isDealOver || (mover === seat && match.seat !== seat);
    this.#at += 1;
    this.#thought.abort();
    this.#thought = new AbortController();
    if (startsAfresh) this.#draft = new Draft(match, seat);
    else this.#draft.catchUp();
    const changes = { save: match.save(), is_hinted: false, is_ending_unseen: isDealOver };
    const table_last_turn = startsAfresh ? match.view(null).table : this.#stored.table_last_turn;
    await this.#commit({ ...changes, table_last_turn }, [...remarks, ...this.#news()]);
    this.#letBotMove();
  }

  /** A bot that fails makes the default move, as on the server. */
  async #letBotMove() {
    const [match, seat, { signal }] = [this.match, this.#toMove, this.#thought];
    const { name, bot } = this.#stored.seats[seat ?? this.#seat];
    if (seat === null || !bot) return;
    const { deal } = match;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    try {
      const move = await match
        .inWorker({ signal })
        .botMove(bot)
        .catch(() => undefined);
      if (signal.aborted) return;
      if (!move) match.defaultMove();
      await this.#moved(seat, deal, move ? [] : [[`${name} could not choose a move`]]);
    } catch (error) {
      this.#handle({ type: "refused", error: /** @type {Refused} */ (error) });
    }
  }

  /** If it cannot be stored, the page stops, and a reload goes on from what was.
   * @param {Partial<StoredTable>} changes @param {Line[]} [log] */
  async #commit(changes, log = []) {
    const draft = this.match.isOver ? null : this.#draft.toJSON();
    this.#stored = { ...this.#stored, ...changes, draft, revision: this.#stored.revision + 1 };
    const snapshot = this.#snapshot(log);
    try {
      await writeTable(this.#key, this.#stored);
    } catch (error) {
      this.#thought.abort();
      return this.#handle({ type: "refused", error: /** @type {Refused} */ (error) });
    }
    this.#handle(snapshot);
  }

  /** The lines that the log lacks. */
  #news() {
    const names = this.#stored.seats.map(({ name, bot }) => (bot ? name : "You"));
    const lines = this.match.narrate(this.#seat, { names, since: this.#told + 1 });
    this.#told = this.match.moveCount;
    return lines.map(({ parts }) => parts);
  }

  /** @param {Line[]} log @returns {Snapshot} */
  #snapshot(log) {
    const [match, seat, draft] = [this.match, this.#seat, this.#draft];
    const { seats, hints_used, is_ending_unseen, table_last_turn } = this.#stored;
    const { standing, result } = match;
    const { results, playing, rules } = standing;
    const { deals, winner } = /** @type {{deals: number | null, winner: string}} */ (rules.match);
    const own = this.#toMove !== null && playing.includes(seat);
    const arranging = own ? { draft: draft.toJSON(), can_undo: draft.canUndo, can_redo: draft.canRedo } : null;
    const turn = arranging && this.#toMove === seat ? { ...arranging, ...this.#choices() } : null;
    const last = results.at(-1);
    return {
      type: "snapshot",
      at: this.#at,
      view: match.view(seat),
      turn,
      plan: turn ? null : arranging,
      draft: null,
      table_last_turn,
      deals,
      playing,
      totals: result?.scores ?? match.totals,
      wins: winner === "deals" ? standing.wins : null,
      winners: result?.winners ?? null,
      scores: results.map(({ scores }) => scores),
      last_deal: last ? { ...last, table: match.view(null, results.length - 1).table } : null,
      is_ending_unseen,
      awaited: is_ending_unseen && !result ? [seat] : [],
      stand_ins: [],
      has_rematch: false,
      hints_used: seats.map((_, at) => (at === seat ? hints_used : 0)),
      seconds_left: null,
      log,
    };
  }

  #choices() {
    const { problems } = new Draft(this.match, this.#seat);
    const actions = this.match.actions().filter(({ action }) => action !== "play");
    return { actions, may_play: problems.every(({ code }) => code !== "not_allowed") };
  }
}
