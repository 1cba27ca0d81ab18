/** @import {Deck} from "../deck.js" */
/** @import {Pile} from "../surface.js" */
/** @import {Action, Hello, Hint, Place, Snapshot} from "../types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {CardMove} from "./selection.js" */
import { Refused } from "../api.js";
import { all, button, choose, counted, fill, find, make, titled } from "../dom.js";
import { animated } from "../motion.js";
import { setTabStop } from "../roving.js";
import { loosePile, pilesOf, placeOf, Surface, withChanges } from "../surface.js";
import { walkThrough } from "../walkthrough.js";
import { bare, without } from "../words.js";
import { HandOrder } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { clearDrag, listenToPointer } from "./pointer.js";
import { actionButtons, commitLabel, isValidPlay, mustPlay, prompt } from "./prompt.js";
import { Scoreboard } from "./scoreboard.js";
import { Selection } from "./selection.js";

const [OWN_MILLISECONDS, OTHERS_MILLISECONDS] = [160, 750];

/** The table as one person sees it. It draws what the server says, and passes on what the person does. */
export class Screen {
  #felt = new Surface(find("felt"), 56);
  #rack = new Surface(find("rack"), 58);
  #newPile = make("button", { type: "button", class: "new-pile" }, "New meld");
  #selection = new Selection(
    (move) => this.#moveCards(move),
    () => this.#showButtons(),
  );
  #deck;
  #hello;
  #connection;
  #order;
  #snapshot;
  /** The table before the latest play. */
  #earlier;
  /** The cards that have just come to the hand. @type {string[]} */
  #fresh = [];
  #unanswered = 0;
  /** How many deals were over when the scores were last shown. */
  #dealsShown;
  /** The pile that is to have the focus once it is drawn. Null is the newest. @type {Place | null | undefined} */
  #followed;

  /** @param {Deck} deck @param {Hello} hello @param {Snapshot} snapshot @param {Connection} connection @param {string} link */
  constructor(deck, hello, snapshot, connection, link) {
    this.#deck = deck;
    this.#hello = hello;
    this.#snapshot = snapshot;
    this.#connection = connection;
    this.#earlier = snapshot.view.table;
    this.#dealsShown = snapshot.scores.length;
    this.#order = new HandOrder(deck, link);
    this.scoreboard = new Scoreboard(deck, hello, link, connection);
    find("hint").hidden = !hello.hints;
    listenToPointer(find("play"), this.#selection);
    listenToKeys([this.#felt.element, this.#rack.element], this.#selection);
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      "stop-waiting": () => this.#ask({ type: "stop_waiting" }),
      resign: () => this.#resign(),
      sort: () => this.#reorder(() => this.#order.sort()),
      hint: () => this.#hint(),
      declare: () => this.#declare(),
      commit: () => this.#commit(),
      "default-move": () => this.#ask({ type: "default" }),
      ...Object.fromEntries(["undo", "redo", "reset"].map((how) => [how, () => this.#ask({ type: "history", how })])),
    };
    for (const [id, action] of Object.entries(buttons)) {
      find(id).addEventListener("click", () => find(id).ariaDisabled !== "true" && action());
    }
  }

  /** @param {Snapshot} snapshot @param {boolean} isFirst Whether it is the first since connecting. */
  show(snapshot, isFirst) {
    const before = this.#snapshot;
    const isNewDeal = snapshot.scores.length !== before.scores.length && !snapshot.winners;
    this.#snapshot = snapshot;
    if (snapshot.at !== before.at) {
      const drawn = isNewDeal ? [] : without(snapshot.view.hand ?? [], before.view.hand ?? []);
      if (drawn.length || before.turn || isNewDeal) this.#fresh = drawn;
      if (String(snapshot.view.table) !== String(before.view.table)) this.#earlier = before.view.table;
    }
    this.scoreboard.show(snapshot);
    this.scoreboard.addToLog(snapshot.log, isFirst);
    this.#draw(before.turn && snapshot.at === before.at ? OWN_MILLISECONDS : OTHERS_MILLISECONDS, before.view.to_move);
    document.title = `${snapshot.turn ? "Your turn · " : ""}${titled(this.#deck.handbook.variant)} · Remeld`;
    const deals = snapshot.scores.length;
    if (deals > this.#dealsShown || (isFirst && snapshot.is_ending_unseen)) {
      // Earlier scores are removed, since closing them would tell the server that they were seen.
      for (const open of all(document, "dialog.ending")) open.remove();
      for (const open of document.querySelectorAll("dialog")) open.close();
      this.scoreboard.showEnding(snapshot, () => this.#hello.seat !== null && this.#ask({ type: "seen", deals }));
    }
    this.#dealsShown = deals;
  }

  /** @param {number[]} seats */
  showPresent(seats) {
    this.scoreboard.present = seats;
    this.scoreboard.showSeats(this.#snapshot);
    this.#showButtons();
  }

  /** @param {string} words */
  showError(words) {
    fill(find("status"), make("span", { class: "fault" }, ...this.#deck.prose(words)));
  }

  /** @param {number} [milliseconds] @param {number} [mover] The seat whose hand new cards come from. */
  #draw(milliseconds = OWN_MILLISECONDS, mover = 0) {
    const [snapshot, deck, focused] = [this.#snapshot, this.#deck, document.activeElement];
    const { view, turn } = snapshot;
    const draft = turn?.draft ?? snapshot.draft;
    /** @type {Pile[]} */
    const piles =
      draft?.piles.map(({ number, cards, problem }) => ({ place: number, cards, problem: problem?.message })) ??
      pilesOf(view.table);
    const isTouched = withChanges(piles, view.table).some((pile) => pile.isMarked);
    const table = [...loosePile((draft ?? view).loose), ...withChanges(piles, isTouched ? view.table : this.#earlier)];
    const buttons = turn
      ? actionButtons(turn, deck, this.scoreboard, view.hand_sizes.length, (move) => this.#act(move))
      : [];
    const change = () => {
      clearDrag();
      this.#setHinting(false);
      document.body.classList.toggle("my-turn", Boolean(turn));
      fill(find("status"), ...prompt(snapshot, deck, this.scoreboard));
      fill(find("actions"), ...(snapshot.winners ? this.scoreboard.afterMatchLinks(snapshot) : buttons));
      this.#felt.show(deck, table, Boolean(turn), ...(turn ? [this.#newPile] : []));
      this.#rack.show(deck, [{ place: "hand", cards: this.#hand(), marked: this.#fresh }], true);
      this.#showButtons();
    };
    /** @param {HTMLElement} card */
    const origin = (card) => (card.closest(".rack") ? find("stock") : find("seats").children[mover]);
    animated([this.#rack, this.#felt], change, { milliseconds, origin });
    this.#refocus(focused);
  }

  #hand() {
    return this.#order.of(this.#snapshot.turn?.draft.hand ?? this.#snapshot.view.hand ?? []);
  }

  #showButtons() {
    const { turn, winners, playing, awaited } = this.#snapshot;
    const enabled = {
      undo: turn?.can_undo,
      redo: turn?.can_redo,
      reset: turn,
      hint: turn?.may_play,
      commit: turn?.draft.laid.length,
    };
    find("default-move").hidden = !(turn && mustPlay(turn));
    for (const [id, isEnabled] of Object.entries(enabled)) find(id).ariaDisabled = String(!isEnabled);
    find("commit").textContent = commitLabel(this.#deck);
    const areAway = awaited.length > 0 && awaited.every((seat) => !this.scoreboard.present.includes(seat));
    find("stop-waiting").hidden = !areAway || this.#hello.seat === null;
    find("commit").hidden = Boolean(winners) || areAway;
    find("resign").hidden = Boolean(winners) || !playing.includes(this.#hello.seat ?? -1);
    find("declare").hidden = !this.#ambiguous() && !this.#pickedWild();
    document.body.classList.toggle("holding", this.#selection.cards.length > 0);
  }

  #ambiguous() {
    return this.#snapshot.turn?.draft.piles.find(({ problem }) => problem?.choices?.length);
  }

  /** The one card that is picked, if it is a wild card that has been declared. */
  #pickedWild() {
    const [word, ...others] = this.#selection.cards.map((card) => card.dataset.word ?? "");
    return word && !others.length && word !== bare(word) ? word : undefined;
  }

  /** Gives nothing if it is refused. @param {object} request */
  async #ask(request) {
    this.#unanswered += 1;
    find("play").ariaBusy = "true";
    try {
      return { result: await this.#connection.ask({ ...request, at: this.#snapshot.at }) };
    } catch (error) {
      this.#draw();
      // A stale request is a second click on what the first has done.
      if (error instanceof Refused && error.code !== "stale") this.showError(error.message);
    } finally {
      this.#unanswered -= 1;
      find("play").ariaBusy = String(this.#unanswered > 0);
    }
  }

  /** Any move but a play takes the laid cards back, so it asks first. @param {Action} move */
  async #act(move) {
    const { turn, at } = this.#snapshot;
    if (turn?.draft.laid.length) {
      const [name, isValid] = [titled(move.action), isValidPlay(turn)];
      const keep = isValid ? "Make my play" : "Keep arranging";
      const answer = await choose(
        isValid ? "You have a valid play" : `${name}?`,
        [
          [keep, "keep"],
          [`${name} instead`, "move"],
        ],
        `“${name}” takes back the ${counted(turn.draft.laid.length, this.#deck.noun)} that you have laid.`,
      );
      // The clock may have ended the turn meanwhile.
      if (at !== this.#snapshot.at) return;
      if (answer === "keep" && isValid) await this.#commit();
      if (answer !== "move") return;
    }
    await this.#ask({ type: "act", move });
  }

  /** @param {() => void} change */
  #reorder(change) {
    change();
    this.#draw();
  }

  /** @param {CardMove} move */
  #moveCards(move) {
    if (move.source === "hand" && move.target === "hand") {
      return this.#reorder(() => this.#order.move(this.#hand(), move.picked, move.place));
    }
    if (this.#felt.element.contains(document.activeElement)) this.#followed = move.target;
    this.#ask({ type: "move_cards", ...move });
  }

  /** Keeps the keyboard's place when the card that had the focus has been drawn anew. @param {Element | null} focused */
  #refocus(focused) {
    const [piles, place] = [all(this.#felt.element, ".pile"), this.#followed];
    this.#followed = undefined;
    setTabStop(this.#felt.element);
    const inHand = setTabStop(this.#rack.element);
    if (!focused || focused === document.body || focused.checkVisibility()) return;
    const pile = place === null ? piles.at(-1) : piles.find((one) => placeOf(one) === place);
    (pile ? all(pile, ".card").at(-1) : inHand)?.focus({ preventScroll: true });
  }

  /** Says whether a joker was declared. */
  async #declare() {
    const [word, pile] = [this.#pickedWild(), this.#selection.pile];
    if (word && pile) {
      this.#selection.set([]);
      await this.#ask({ type: "declare", pile: placeOf(pile), cards: [bare(word)] });
    }
    const ambiguous = this.#ambiguous();
    const meld = ambiguous && (await this.#deck.chooseMeld(ambiguous.problem?.choices ?? []));
    return Boolean(meld && (await this.#ask({ type: "declare", pile: ambiguous.number, cards: meld.split(" ") })));
  }

  async #commit() {
    this.#selection.set([]);
    while (this.#ambiguous()) if (!(await this.#declare())) return;
    await this.#ask({ type: "commit" });
  }

  async #resign() {
    if (
      await choose("Resign?", [["Resign", true]], "This ends the deal for everyone, and you drop out of the match.")
    ) {
      await this.#ask({ type: "resign" });
    }
  }

  /** @param {boolean} isHinting */
  #setHinting(isHinting) {
    find("steps").hidden = !isHinting;
    find("controls").hidden = find("status").hidden = isHinting;
  }

  async #hint() {
    const { at } = this.#snapshot;
    const answer = await this.#ask({ type: "hint" });
    if (!answer || at !== this.#snapshot.at) return;
    /** @type {Hint | null} */
    const hint = answer.result;
    if (!hint) return this.showError(`none of your ${this.#deck.noun}s can be laid`);
    const { table, loose, hand = [] } = this.#snapshot.view;
    const lay = button("Lay it out", () => this.#ask({ type: "arrange", table: hint.table, loose: hint.loose }));
    this.#setHinting(true);
    walkThrough(
      this.#deck,
      { table, loose, hand: this.#order.of(hand) },
      hint,
      (stage) =>
        animated([this.#rack, this.#felt], () => {
          this.#felt.show(this.#deck, stage.piles);
          this.#rack.show(this.#deck, [stage.hand]);
        }),
      find("steps"),
      lay,
      button("Close", () => this.#draw()),
    );
  }
}
