/** @import {Bot} from "./types.js" */
import { titled } from "./dom.js";
import { load, store } from "./storage.js";

/** @typedef {{bot: string, title: string, help: string}} Opponent */

const FIRST_LEVEL = 3;

/** The bots that a table can seat. */
export class Opponents {
  /** @param {Bot[]} bots */
  constructor(bots) {
    /** @type {(bot: Bot) => Opponent} */
    const listed = ({ name, help }) => ({ bot: name, title: titled(name), help });
    /** @type {Opponent[]} */
    this.levels = bots
      .flatMap(({ levels = [] }) => levels)
      .map(({ spec, title, help }, at) => ({ bot: spec, title: `Level ${at + 1}`, help: `${title}. ${help}` }));
    this.others = bots.filter((bot) => !bot.yardstick && !bot.levels?.length).map(listed);
    this.yardsticks = bots.filter((bot) => bot.yardstick).map(listed);
  }

  /** @param {string} bot */
  find(bot) {
    return [...this.levels, ...this.others, ...this.yardsticks].find((one) => one.bot === bot);
  }

  /** The level last chosen in this browser. */
  get usual() {
    const bot = load("level", "");
    return (this.levels.find((level) => level.bot === bot) ?? this.levels[FIRST_LEVEL - 1]).bot;
  }

  set usual(bot) {
    store("level", bot);
  }
}
