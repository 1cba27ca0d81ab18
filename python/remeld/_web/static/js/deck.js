/** @import {Handbook, Line} from "./types.js" */
import { capitalised, choose, dialog, make } from "./dom.js";
import { bare, cardsOf } from "./words.js";

/** Draws the cards of one variant, from the faces that its handbook gives. */
export class Deck {
  /** @param {Handbook} handbook */
  constructor(handbook) {
    this.handbook = handbook;
    this.noun = handbook.tiles ? "tile" : "card";
    this.faces = new Map(Object.entries(handbook.faces));
  }

  /** Goes on to the rules of a later deal. The faces of earlier ones are kept, for the log. @param {Handbook} handbook */
  update(handbook) {
    this.handbook = handbook;
    this.faces = new Map([...this.faces, ...Object.entries(handbook.faces)]);
  }

  /** @param {string} word */
  face(word) {
    return this.faces.get(word) ?? { name: word, label: word, sign: "", ink: "#333", rank: null, suit: null };
  }

  /** @param {string} word @param {boolean} [isButton] */
  card(word, isButton = false) {
    const [face, declared] = word.split("=").map((part) => this.face(part));
    const name = declared ? `${face.name} as ${declared.name}` : face.name;
    const sign = declared ? declared.label + declared.sign : face.sign;
    const style = `card ${this.noun === "tile" ? "tile" : "paper"}${face.rank === null || declared ? " wild" : ""}`;
    const small = make("span", { class: sign.length > 3 ? "sign long" : "sign" }, sign && `${sign}\ufe0e`);
    const element = make(
      isButton ? "button" : "span",
      { class: style, "data-word": word, "aria-label": name, ...(isButton ? { type: "button" } : { role: "img" }) },
      make("span", { class: "label" }, face.label),
      sign && small,
    );
    element.style.color = face.ink;
    if (declared) small.style.color = declared.ink;
    return element;
  }

  /** Small cards, to go among words. @param {readonly string[]} words */
  row(words) {
    return make("span", { class: "row" }, ...words.map((word) => this.card(word)));
  }

  /** @param {Line} line */
  sentence(line) {
    return line.map((part) => (typeof part === "string" ? part : this.row(part)));
  }

  /** The engine's words, with each card that they name drawn. @param {string} text */
  prose(text) {
    /** @type {Line} */
    const line = [];
    for (const piece of text.split(/([ ,;:.]+)/)) {
      const [before, last] = [line.at(-2), line.at(-1)];
      if (!this.faces.has(bare(piece))) line.push(line.length ? piece : capitalised(piece));
      else if (last === " " && Array.isArray(before)) line.splice(-2, 2, [...before, piece]);
      else line.push([piece]);
    }
    return this.sentence(line);
  }

  /** @param {string[]} words @param {"suit" | "rank"} first */
  sorted(words, first) {
    const last = Number.MAX_SAFE_INTEGER;
    /** @param {string} one @param {string} other @param {"suit" | "rank"} key */
    const compare = (one, other, key) => (this.face(one)[key] ?? last) - (this.face(other)[key] ?? last);
    const second = first === "suit" ? "rank" : "suit";
    return [...words].sort((a, b) => compare(a, b, first) || compare(a, b, second) || a.localeCompare(b));
  }

  /** Asks which way to read a meld's joker. @param {string[]} melds */
  chooseMeld(melds) {
    return choose(
      "What does the joker stand for?",
      melds.map((meld) => [this.row(cardsOf(meld)), meld]),
    );
  }

  showRules() {
    const [[title, about], ...sections] = this.handbook.sections;
    /** @param {string} text */
    const paragraph = (text) => make("p", { class: text.startsWith("- ") && "item" }, text.replace(/^- /, ""));
    const rest = sections.flatMap(([heading, texts]) => [make("h3", {}, heading), ...texts.map(paragraph)]);
    dialog(capitalised(title), ...about.map(paragraph), ...rest);
  }
}
