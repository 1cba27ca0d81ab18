// The turns of one deal in which a player lost most.

/** @import {Deck} from "../deck.js" */
/** @import {Child} from "../dom.js" */
/** @import {Lapse, Move} from "../types.js" */
import { review } from "../backend.js";
import { all, button, counted, fill, find, make, reason } from "../dom.js";

export class Lessons {
  /** Whose turns are reviewed. @type {number | undefined} */
  seat;
  /** @type {Lapse[]} */
  #lapses = [];
  /** Only the latest review is shown. */
  #asked = 0;
  #onChange;

  /** @param {(moves?: number) => void} onChange Gets the moves made before a turn, if one is chosen. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {object} record @param {string[]} names @param {Deck} deck @param {number} [seat] */
  open(record, names, deck, seat) {
    const whose = find("whose", HTMLSelectElement);
    const options = names.map((name, at) => make("option", { value: at, selected: at === seat }, name));
    fill(whose, make("option", { value: "" }, "Choose a player…"), ...options);
    const begin = () => this.#review(record, deck, whose.value ? Number(whose.value) : undefined);
    whose.onchange = () => {
      begin();
      this.#onChange();
    };
    begin();
  }

  /** The lapse, if any, in the turn that follows so many moves. It is marked in the list. @param {number} moves */
  after(moves) {
    const at = this.#lapses.findIndex(({ number }) => number === moves + 1);
    for (const [place, one] of all(find("lapses"), "button").entries()) one.ariaPressed = String(place === at);
    return this.#lapses[at];
  }

  /** @param {object} record @param {Deck} deck @param {number} [seat] */
  async #review(record, deck, seat) {
    const [asked, note] = [++this.#asked, find("assumed")];
    [this.seat, this.#lapses] = [seat, []];
    fill(find("lapses"));
    note.textContent = seat === undefined ? "" : "Playing each turn out many times…";
    if (seat === undefined) return;
    const answer = await review(record, seat).catch(reason);
    if (asked !== this.#asked) return;
    if (typeof answer === "string") return fill(note, answer);
    this.#lapses = answer.lapses.filter((lapse) => percent(lapse.best) > percent(lapse.made));
    const items = this.#lapses.map((lapse) => {
      const label = [
        make("strong", {}, `Move ${lapse.number}`),
        make("span", { class: "loss" }, `${percent(lapse.best)}% → ${percent(lapse.made)}%`),
        make("small", {}, `Better: ${brief(lapse.best.move, deck)}`),
      ];
      const open = () => this.#onChange(lapse.number - 1);
      return make("li", {}, button(label, open));
    });
    fill(find("lapses"), ...items);
    const finding = items.length ? "These are chances to win the deal." : "No turn lowered the chance to win the deal.";
    fill(note, `${finding} Each is judged by what the player could see. ${answer.assumption}`);
    this.#onChange();
  }
}

/** @param {Lapse["made"]} appraisal */
function percent({ win }) {
  return Math.round(100 * win.mean);
}

/** @param {Move} move @param {Deck} deck */
function brief({ action, cards }, deck) {
  return cards ? `lay ${counted(cards.length, deck.noun)}` : action.replaceAll("_", " ");
}

/** @param {Move} move @param {Deck} deck @returns {Child[]} */
function told(move, deck) {
  if (move.cards) return ["lay ", deck.row(move.cards)];
  const given = Object.entries(move.arguments ?? {}).map(([name, value]) => `, ${name} ${value}`);
  return [brief(move, deck), ...(given.length ? deck.prose(given.join("")) : [])];
}

/** @param {Lapse} lapse @param {string} name @param {Deck} deck @returns {Child[]} */
export function explained({ number, made, best }, name, deck) {
  return [
    make("strong", {}, `Move ${number}: `),
    make("bdi", {}, name),
    " chose to ",
    ...told(made.move, deck),
    ` (${percent(made)}% to win). `,
    make("strong", {}, made.behind.low > 0 ? "Better: " : "Perhaps better: "),
    ...told(best.move, deck),
    ` (${percent(best)}%).`,
  ];
}
