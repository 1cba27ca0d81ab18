/** @import {Deck} from "../deck.js" */
/** @import {Pile} from "../surface.js" */
/** @import {Action, Hello, Hint, Place, PublicDraft, Snapshot} from "../types.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Drop} from "./selection.js" */
import { Refused } from "../api.js";
import { all, around, button, choose, counted, fill, find, make, titled } from "../dom.js";
import { animated } from "../motion.js";
import { setTabStop } from "../roving.js";
import { loosePile, pilesOf, placeOf, withChanges } from "../surface.js";
import { walkThrough } from "../walkthrough.js";
import { bare, without } from "../words.js";
import { Felt } from "./felt.js";
import { listenToKeys } from "./keyboard.js";
import { clearDrag, listenToPointer } from "./pointer.js";
import { actionButtons, commitLabel, hasChanges, isValidPlay, mustPlay, prompt } from "./prompt.js";
import { Rack } from "./rack.js";
import { dealOf, Scoreboard } from "./scoreboard.js";
import { Selection } from "./selection.js";

const [OWN_MILLISECONDS, OTHERS_MILLISECONDS] = [160, 750];

/** The table as one person sees it. It draws what it is told, and passes on what the person does. */
export class Screen {
  #selection = new Selection(
    (cards, from, drop) => this.#put(cards, from, drop),
    () => this.#refresh(),
  );
  #deck;
  #hello;
  #connection;
  #felt;
  #rack;
  #snapshot;
  /** The cards that have just come to the hand. @type {string[]} */
  #fresh = [];
  #unanswered = 0;
  /** Whether the cards on the table can be moved, as it is drawn. */
  #isOpen = false;
  #isHinting = false;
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
    this.#dealsShown = snapshot.scores.length;
    this.#felt = new Felt(find("felt"), link);
    this.#rack = new Rack(find("rack"), link);
    this.scoreboard = new Scoreboard(deck, hello, link, connection);
    find("hint").hidden = !hello.hints;
    listenToPointer(find("play"), this.#selection);
    listenToKeys(this.#felt.element, this.#rack.element, this.#selection, (card, way) => this.#shift(card, way));
    addEventListener("resize", () => this.#draw(0));
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      "stop-waiting": () => this.#ask({ type: "stop_waiting" }),
      resign: () => this.#resign(),
      stock: () => this.#act({ action: "draw" }),
      sort: () => {
        this.#rack.sort();
        this.#draw();
      },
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
    const isNewDeal = dealOf(snapshot) !== dealOf(before);
    this.#snapshot = snapshot;
    if (snapshot.at !== before.at) {
      this.#felt.expectPile();
      const drawn = isNewDeal ? [] : without(snapshot.view.hand ?? [], before.view.hand ?? []);
      if (drawn.length || before.turn || isNewDeal) this.#fresh = drawn;
    }
    this.scoreboard.show(snapshot, before);
    this.scoreboard.addToLog(snapshot.log, isFirst);
    this.#draw(
      ownOf(before) && snapshot.at === before.at ? OWN_MILLISECONDS : OTHERS_MILLISECONDS,
      before.view.to_move,
    );
    if (snapshot.at !== before.at) this.#felt.forget();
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
    const own = this.#own();
    const draft = own?.draft ?? snapshot.draft;
    const buttons = turn
      ? actionButtons(turn, deck, this.scoreboard, view.hand_sizes.length, (move) => this.#act(move))
      : [];
    const change = () => {
      clearDrag();
      this.#setHinting(false);
      document.body.classList.toggle("my-turn", Boolean(turn));
      fill(find("status"), ...prompt(snapshot, deck, this.scoreboard));
      fill(find("actions"), ...(snapshot.winners ? this.scoreboard.afterMatchLinks(snapshot) : buttons));
      this.#showButtons();
      this.#showCards(tableOf(snapshot, draft), own?.draft.hand ?? view.hand ?? [], this.#fresh, Boolean(own));
    };
    /** @param {HTMLElement} card */
    const origin = (card) => (card.closest(".rack") ? find("stock") : find("seats").children[mover]);
    animated([], change, { milliseconds, origin });
    this.#refocus(focused);
  }

  /** @param {Pile[]} piles @param {string[]} hand @param {string[]} marked @param {boolean} isOpen */
  #showCards(piles, hand, marked, isOpen) {
    const [{ view }, deal] = [this.#snapshot, dealOf(this.#snapshot)];
    this.#isOpen = isOpen;
    this.#felt.show(this.#deck, deal, piles, isOpen);
    if (view.hand) this.#rack.show(this.#deck, deal, view.hand, hand, marked, !this.#isHinting);
  }

  /** What this player is arranging. Until they pick up a card to plan with, they watch the player to move. */
  #own() {
    const { turn, plan, draft, view } = this.#snapshot;
    const isBusy = this.#selection.cards.length > 0 || this.#unanswered > 0;
    return turn ?? (plan && (!draft || isBusy || hasChanges(plan.draft, view)) ? plan : null);
  }

  #refresh() {
    if (this.#isHinting || this.#isOpen === Boolean(this.#own())) this.#showButtons();
    else this.#draw();
  }

  #showButtons() {
    const { turn, winners, playing, awaited } = this.#snapshot;
    const own = ownOf(this.#snapshot);
    const enabled = {
      undo: own?.can_undo,
      redo: own?.can_redo,
      reset: own,
      stock: turn?.actions.some(({ action }) => action === "draw"),
      hint: turn?.may_play,
      commit: turn?.may_play && turn.draft.laid.length && !this.#isHinting,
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
    return this.#own()?.draft.piles.find(({ problem }) => problem?.choices?.length);
  }

  /** The one card that is picked, if it is a wild card that has been declared. */
  #pickedWild() {
    const [word, ...others] = this.#selection.cards.map((card) => card.dataset.word ?? "");
    return word && !others.length && word !== bare(word) ? word : undefined;
  }

  /** Gives nothing if it is refused. @param {{type: string} & Record<string, unknown>} request
   * @returns {Promise<{result: any} | undefined>} */
  async #ask(request) {
    const { at, plan, view } = this.#snapshot;
    this.#unanswered += 1;
    find("play").ariaBusy = "true";
    try {
      return { result: await this.#connection.ask({ ...request, at }) };
    } catch (error) {
      // A step of a plan still fits if it crossed with a move that left the table as it was.
      const now = this.#snapshot;
      const hasCrossed = plan && now.at !== at && String(now.view.table) === String(view.table);
      if (hasCrossed && request.type === "move_cards") return await this.#ask(request);
      this.#felt.expectPile();
      this.#draw();
      // A stale request is a second click on what the first has done.
      if (error instanceof Refused && error.code !== "stale") this.showError(error.message);
    } finally {
      this.#unanswered -= 1;
      find("play").ariaBusy = String(this.#unanswered > 0);
      this.#refresh();
    }
  }

  /** Any move in place of a play takes the laid cards back, so it asks first. @param {Action} move */
  async #act(move) {
    const { turn, at } = this.#snapshot;
    if (turn?.may_play && turn.draft.laid.length) {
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

  /** @param {HTMLElement[]} cards @param {HTMLElement} from @param {Drop} drop */
  async #put(cards, from, drop) {
    const [source, target] = [placeOf(from), drop.pile && placeOf(drop.pile)];
    if (target === "hand") this.#rack.put(cards, drop);
    else if (source === "hand") this.#rack.release(cards);
    if (target === null) this.#felt.expectPile(drop.point, drop.held);
    const isWholePile = target === null && typeof source === "number" && cards.length === from.children.length;
    if (isWholePile) this.#felt.relocate(source);
    if (isWholePile || (source === "hand" && target === "hand")) this.#draw();
    else {
      if (this.#felt.element.contains(document.activeElement)) this.#followed = target;
      const lying = typeof target === "number" && drop.pile ? all(drop.pile, ".card") : [];
      const earlier = drop.next ? lying.slice(0, lying.indexOf(drop.next)) : lying;
      await this.#ask({
        type: "move_cards",
        cards: cards.map((card) => card.dataset.word ?? ""),
        source,
        picked: typeof source === "number" ? cards.map((card) => [...from.children].indexOf(card)) : undefined,
        target,
        place: earlier.filter((card) => !cards.includes(card)).length,
      });
    }
  }

  /** Moves the picked cards of the rack, or else `card`, and keeps them picked. @param {HTMLElement} card @param {number[]} way */
  #shift(card, [across, down]) {
    const picked = this.#selection.cards.filter((one) => this.#rack.element.contains(one));
    const places = this.#rack.shift(picked.length ? picked : [card], across, down);
    this.#draw();
    const moved = places.map((at) => all(this.#rack.element, ".card")[at]);
    this.#selection.set(picked.length ? moved : []);
    moved[0].focus();
  }

  /** Keeps the keyboard's place when the card that had the focus has been drawn anew. @param {Element | null} focused */
  #refocus(focused) {
    const [piles, wasIn] = [all(this.#felt.element, ".pile"), around(focused, ".pile")];
    const place = this.#followed === undefined && wasIn ? placeOf(wasIn) : this.#followed;
    const [onFelt, inHand] = [setTabStop(this.#felt.element), setTabStop(this.#rack.element)];
    this.#followed = undefined;
    if (!focused || focused === document.body) return;
    if (focused instanceof HTMLElement && focused.checkVisibility()) return focused.focus({ preventScroll: true });
    const newest = Math.max(...piles.map(placeOf).filter((number) => typeof number === "number"));
    const pile = piles.find((one) => placeOf(one) === (place === null ? newest : place));
    const nearest = pile ? all(pile, ".card").at(-1) : typeof place === "number" ? onFelt : inHand;
    (nearest ?? inHand)?.focus({ preventScroll: true });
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
    this.#isHinting = isHinting;
    find("steps").hidden = !isHinting;
    find("tools").hidden = find("status").hidden = isHinting;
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
    this.#selection.set([]);
    this.#setHinting(true);
    this.#showButtons();
    walkThrough(
      this.#deck,
      { table, loose, hand },
      hint,
      ({ piles, hand }) => animated([], () => this.#showCards(piles, hand.cards, hand.marked ?? [], false)),
      find("steps"),
      lay,
      button("Close", () => this.#draw()),
    );
  }
}

/** @param {Snapshot} snapshot */
function ownOf({ turn, plan }) {
  return turn ?? plan;
}

/** The piles, with all that has changed since the player's last turn marked, and what is being laid now.
 * @param {Snapshot} snapshot @param {PublicDraft | null} draft @returns {Pile[]} */
function tableOf({ view, table_last_turn }, draft) {
  const piles =
    draft?.piles.map(({ number, cards, problem, split_from }) => ({
      place: number,
      cards,
      problem: problem?.message,
      splitFrom: split_from ?? undefined,
    })) ?? pilesOf(view.table);
  const [since, now] = [withChanges(piles, table_last_turn), withChanges(piles, view.table)];
  return [...loosePile((draft ?? view).loose), ...since.map((pile, at) => ({ ...pile, laid: now[at].marked }))];
}
