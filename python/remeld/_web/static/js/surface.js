/** @import {Deck} from "./deck.js" */
/** @import {Place} from "./types.js" */
import { all, capitalised, make } from "./dom.js";
import { cardsOf, same, take, without } from "./words.js";

/**
 * @typedef {object} Pile
 * @property {Place} place
 * @property {string[]} cards
 * @property {string} [problem] Why it is not a meld.
 * @property {boolean} [isMarked]
 * @property {string[]} [marked] The cards to draw attention to.
 * @property {string[]} [laid] If the turn in the making has changed it, the cards that are new to the table.
 * @property {string} [name]
 * @property {number} [splitFrom] The pile that it was part of.
 */

const SMALLEST = 20;
const MARGIN = 6;

/** The felt or a rack: piles of cards, drawn as large as will fit. */
export class Surface {
  #largest;
  #drawn = "";

  /** @param {HTMLElement} element @param {number} largest The greatest width of a card, in pixels. */
  constructor(element, largest) {
    this.element = element;
    this.#largest = largest;
    addEventListener("resize", () => this.fit());
  }

  /** @param {Deck} deck @param {Pile[]} piles @param {boolean} areButtons @param {HTMLElement[]} others */
  show(deck, piles, areButtons = false, ...others) {
    const wanted = JSON.stringify([deck.handbook.variant, piles, areButtons, others.length]);
    if (wanted !== this.#drawn) {
      this.#drawn = wanted;
      this.element.replaceChildren(...piles.map((pile) => drawPile(deck, pile, areButtons)), ...others);
    }
  }

  fit() {
    const { element } = this;
    /** @param {number} width */
    const fits = (width) => {
      element.style.setProperty("--card", `${width}px`);
      const [last, box] = [element.lastElementChild, element].map((one) => one?.getBoundingClientRect().bottom ?? 0);
      return element.scrollHeight <= element.clientHeight + 1 && last <= box - MARGIN;
    };
    element.classList.remove("scrolls");
    // Cards in flight would count as overflow.
    for (const animation of element.getAnimations({ subtree: true })) animation.cancel();
    let [low, high] = [SMALLEST, Math.min(this.#largest, Math.floor(innerWidth / 9))];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      [low, high] = fits(middle) ? [middle, high] : [low, middle - 1];
    }
    const scrolls = element.classList.toggle("scrolls", !fits(low));
    if (scrolls && !all(element, "button").length) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }
}

/** @param {Deck} deck @param {Pile} pile @param {boolean} areButtons */
export function drawPile(deck, pile, areButtons) {
  const element = make("div", { role: "group" }, ...pile.cards.map((word) => deck.card(word, areButtons)));
  describePile(element, pile);
  return element;
}

/** Gives a drawn pile its name and its marks. @param {HTMLElement} element @param {Pile} pile */
export function describePile(element, { place, cards, problem, isMarked, marked = [], laid, name }) {
  for (const [style, words] of Object.entries({ marked: [...marked], laid: [...(laid ?? [])] })) {
    for (const [at, word] of cards.entries()) element.children[at].classList.toggle(style, take(words, word));
  }
  const title = name ?? (typeof place === "number" ? `Meld ${place + 1}` : capitalised(place));
  const style = [
    "pile",
    typeof place === "string" && place,
    problem && "invalid",
    isMarked && "changed",
    laid && "arranged",
  ];
  element.className = style.filter(Boolean).join(" ");
  element.ariaLabel = problem ? `${title}, invalid: ${problem}` : isMarked ? `${title}, changed` : title;
  element.title = problem ?? "";
  element.dataset.place = String(place);
}

/** @param {string[]} melds @returns {Pile[]} */
export function pilesOf(melds) {
  return melds.map((meld, place) => ({ place, cards: cardsOf(meld) }));
}

/** The pile of cards in no meld, if there are any. @param {string[]} cards @param {Place} [place] @returns {Pile[]} */
export function loosePile(cards, place = "loose") {
  return cards.length ? [{ place, cards }] : [];
}

/** Marks the piles that were not among the melds `before`, and the cards that are new to the table.
 * @param {Pile[]} piles @param {string[]} before @returns {Pile[]} */
export function withChanges(piles, before) {
  const unmatched = before.map(cardsOf);
  const added = without(
    piles.flatMap((pile) => pile.cards),
    unmatched.flat(),
  );
  return piles.map((pile) => {
    const old = unmatched.findIndex((cards) => same(cards, pile.cards));
    if (old < 0) return { ...pile, isMarked: true, marked: pile.cards.filter((word) => take(added, word)) };
    unmatched.splice(old, 1);
    return pile;
  });
}

/** @param {HTMLElement} pile @returns {Place} */
export function placeOf(pile) {
  const { place } = pile.dataset;
  return place === "hand" || place === "loose" || place === "heap" ? place : Number(place);
}
