/** @import {Opponent, Opponents} from "../opponents.js" */
/** @import {Seat} from "../types.js" */
import { HAS_SERVER } from "../backend.js";
import { field, fill, make, select } from "../dom.js";
import { botName } from "../tables.js";

const [PERSON, CHOSEN_LEVEL] = ["", "*"];

/** Who has each seat. Unless that is changed, a person has the first, and bots of the chosen level the rest. */
export class Seats {
  #home;
  #opponents;
  /** @type {{who: HTMLSelectElement, name: HTMLInputElement, row: HTMLElement}[]} */
  #rows = [];
  #count = 0;
  /** Who sat where in a save. @type {string[]} */
  #savedNames = [];

  /** @param {HTMLElement} home @param {Opponents} opponents */
  constructor(home, opponents) {
    this.#home = home;
    this.#opponents = opponents;
  }

  /** @param {number} count */
  resize(count) {
    while (this.#rows.length < count) this.#rows.push(this.#newRow(this.#rows.length));
    if (count !== this.#count) fill(this.#home, ...this.#rows.slice(0, count).map(({ row }) => row));
    this.#count = count;
  }

  /** Without a server, only the first of a save's people keeps a seat. @param {Seat[]} saved */
  restore(saved) {
    this.resize(saved.length);
    this.#savedNames = saved.map(({ name }) => name);
    const first = saved.findIndex(({ bot }) => !bot);
    for (const [place, { name, bot }] of saved.entries()) {
      const { who, name: box } = this.#rows[place];
      const isPerson = !bot && (HAS_SERVER || place === first);
      who.value = isPerson ? PERSON : bot && this.#opponents.find(bot) ? bot : CHOSEN_LEVEL;
      box.value = bot ? name : "";
      who.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }

  /** @param {string | null} level The chosen level's bot, or null for a person in its place. @returns {Seat[]} */
  seated(level) {
    return this.#rows.slice(0, this.#count).map(({ who, name }, place) => {
      const bot = who.value === CHOSEN_LEVEL ? level : who.value || null;
      return {
        name: bot ? name.value.trim() || name.placeholder : (this.#savedNames[place] ?? `Seat ${place + 1}`),
        bot,
      };
    });
  }

  /** @param {number} place */
  #newRow(place) {
    const { levels, others, yardsticks } = this.#opponents;
    /** @param {string} label @param {Opponent[]} bots */
    const group = (label, bots) =>
      make("optgroup", { label }, ...bots.map(({ bot, title }) => make("option", { value: bot }, title)));
    const who = select([
      [PERSON, HAS_SERVER ? "A person" : "You"],
      [CHOSEN_LEVEL, "A bot of the chosen level"],
    ]);
    who.append(group("Levels", levels), group("Other bots", others), group("Yardsticks, for studies", yardsticks));
    who.value = place ? CHOSEN_LEVEL : PERSON;
    const name = make("input", { maxlength: 30, autocomplete: "off", placeholder: botName(place) });
    const [nameField, help] = [field(`Name ${place + 1}`, name), make("small")];
    const show = () => {
      // People type their own names when they sit down.
      nameField.hidden = who.value === PERSON;
      help.textContent = this.#opponents.find(who.value)?.help ?? "";
    };
    who.addEventListener("change", show);
    show();
    const row = make("div", {}, make("div", { class: "fields" }, field(`Seat ${place + 1}`, who), nameField), help);
    return { who, name, row };
  }
}
