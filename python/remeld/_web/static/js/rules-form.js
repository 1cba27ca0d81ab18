/** @import {Choice, Option, Value, Variant} from "./types.js" */
import { handbook } from "./backend.js";
import { Deck } from "./deck.js";
import { field, fill, find, make, reason, select } from "./dom.js";

/**
 * Makes a control that offers `choices`: each a value, its label and perhaps a line about it.
 * @typedef {(label: string, choices: [string, string, string?][], chosen: string, onPick: (value: string) => void)
 *   => HTMLElement} Picker
 */

const USUAL = { variant: "rummikub", players: 4 };

/** @type {Picker} */
export function menu(label, choices, chosen, onPick) {
  const control = select(choices, chosen);
  control.value = chosen;
  control.addEventListener("change", () => onPick(control.value));
  return field(label, control);
}

/** @type {Picker} */
export function radios(label, choices, chosen, onPick) {
  const items = choices.map(([value, text, line]) => {
    const input = make("input", { type: "radio", name: label, value, checked: value === chosen, "aria-label": text });
    input.addEventListener("change", () => onPick(value));
    return make("label", {}, input, make("strong", {}, text), line && make("small", {}, line));
  });
  return make("fieldset", { class: "radios" }, make("legend", {}, label), make("div", {}, ...items));
}

/** Picks a variant, its number of players and its options, in a page's #game, #players, #about and #options. */
export class RulesForm {
  /** The deck of the rules chosen, unless they are refused. @type {Deck | undefined} */
  deck;
  /** @type {Choice} */
  choice = { ...USUAL, options: {} };
  /** @type {Variant | undefined} */
  variant;
  #picker;
  #onChange;
  /** @type {Map<Option, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();

  /** @param {Picker} picker @param {(deck: Deck) => void} onChange */
  constructor(picker, onChange) {
    this.#picker = picker;
    this.#onChange = onChange;
    find("rules").addEventListener("click", () => this.deck?.showRules());
  }

  /** Lists `variants`. A `first` choice that they do not allow is refused in words, not changed.
   * @param {Variant[]} variants @param {Partial<Choice>} first */
  offer(variants, { variant = USUAL.variant, players, options = {} }) {
    /** @param {string} name */
    const named = (name) => variants.find((one) => one.name === name);
    /** @type {[string, string, string][]} */
    const choices = variants.map(({ name, title, summary }) => [name, title, summary]);
    const onPick = (/** @type {string} */ name) => this.#pick(named(name), { variant: name, options: {} });
    fill(find("game"), this.#picker("Game", choices, variant, onPick));
    this.#pick(named(variant), { variant, players, options });
  }

  /** @param {Variant | undefined} variant @param {Omit<Choice, "players"> & {players?: number}} wanted */
  #pick(variant, wanted) {
    this.variant = variant;
    const { players: counts = [], options = [], summary = "" } = variant ?? {};
    const players = wanted.players ?? nearest(counts, this.choice.players);
    /** @type {[string, string][]} */
    const choices = counts.map((count) => [String(count), String(count)]);
    const onPick = (/** @type {string} */ count) => this.#choose({ ...this.choice, players: Number(count) });
    fill(find("players"), this.#picker("Players", choices, String(players), onPick));
    find("about").textContent = summary;
    this.#controls = new Map(options.map((option) => [option, this.#control(option)]));
    const rare = make("details", {}, make("summary", {}, "Rarely used"), this.#fields(true));
    fill(find("options"), this.#fields(false), rare);
    this.#choose({ ...wanted, players });
  }

  /** @param {boolean} areRare */
  #fields(areRare) {
    const shown = [...this.#controls].filter(([{ rare }]) => rare === areRare);
    return make("div", { class: "options" }, ...shown.map(([{ label, help }, control]) => field(label, control, help)));
  }

  /** @param {Option} option */
  #control({ name, default: usual, choices, choice_labels, low, high }) {
    const [isFlag, isText] = [typeof usual === "boolean", typeof usual === "string"];
    /** @type {Value[]} */
    const listed = isFlag ? [true, false] : choices;
    const labels = isFlag ? ["Yes", "No"] : choice_labels;
    const control = listed.length
      ? select(listed.map((value, at) => [String(value), labels[at]]))
      : make("input", isText ? {} : { type: "number", min: low, max: high, step: "any", placeholder: "none" });
    control.name = name;
    control.addEventListener("change", () => {
      const typed = isText ? control.value : control.value === "" ? null : Number(control.value);
      const value = listed.find((one) => String(one) === control.value) ?? typed;
      this.#choose({ ...this.choice, options: { ...this.choice.options, [name]: value } });
    });
    return control;
  }

  /** A refusal names options as a program sets them, and a player knows only their labels. @param {string} refusal */
  #labelled(refusal) {
    const labels = new Map([...this.#controls.keys()].map(({ name, label }) => [name, `“${label}”`]));
    return refusal.replace(/\w+_\w+/g, (name) => labels.get(name) ?? name);
  }

  /** @param {Choice} choice */
  async #choose(choice) {
    this.choice = choice;
    const answer = await handbook(choice).catch(reason);
    if (this.choice !== choice) return;
    find("refusal").textContent = typeof answer === "string" ? this.#labelled(answer) : "";
    this.deck = typeof answer === "string" ? undefined : new Deck(answer);
    if (!this.deck) return;
    // An option that is left alone may depend on the others, and on the number of players.
    for (const [option, control] of this.#controls) {
      const { [option.name]: value = option.default } = this.deck.handbook.options;
      if (control !== document.activeElement) control.value = String(value ?? "");
    }
    this.#onChange(this.deck);
  }
}

/** The most players, up to so many as are `wanted`, that a variant allows. @param {number[]} counts @param {number} wanted */
export function nearest(counts, wanted) {
  return counts.findLast((count) => count <= wanted) ?? counts[0] ?? wanted;
}
