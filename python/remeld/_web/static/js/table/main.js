// The table's page. The invitation is in the address's fragment, which browsers send to nobody.

/** @import {Hello, Snapshot} from "../types.js" */
/** @import {Connection, Message} from "./connection.js" */
import * as backend from "../backend.js";
import { Deck } from "../deck.js";
import { capitalised, dialog, find, reason, titled } from "../dom.js";
import { seatToken } from "../tables.js";
import { showHelp } from "./keyboard.js";
import { Screen } from "./screen.js";
import { acceptTransfer, offerTransfer, WaitingRoom } from "./seating.js";

const [link, movingSeat, transferCode] = (backend.fragment() || "none").split(".");
let token = seatToken(link) ?? link;
/** @type {Connection} */
let connection;
/** @type {Hello} */
let hello;
/** @type {WaitingRoom | undefined} */
let room;
/** @type {Screen | undefined} */
let screen;
/** @type {Deck | undefined} */
let deck;
/** @type {number[]} */
let present = [];
let dealsOver = 0;
let isFirstSnapshot = true;
// Messages are handled in order, although one may have to wait for the deck.
let handled = Promise.resolve();

function connect() {
  connection = backend.connect(token, (message) => {
    handled = handled.then(() => handle(message)).catch((error) => showNotice(reason(error)));
  });
}

/** @param {string} words */
function showNotice(words) {
  find("notice").textContent = capitalised(words);
}

/** A plugin's rules may change from deal to deal. @param {number} deals How many are over. */
async function loadDeck(deals) {
  if (!deck || deals !== dealsOver) {
    const handbook = await backend.tableHandbook(link);
    deck ??= new Deck(handbook);
    deck.update(handbook);
    dealsOver = deals;
  }
  return deck;
}

/** @param {Hello} message */
function showHello(message) {
  [hello, isFirstSnapshot] = [message, true];
  showNotice("");
  find("title").textContent = titled(hello.variant);
  find("transfer").hidden = hello.seat === null || !backend.HAS_SERVER;
  document.body.classList.toggle("onlooker", hello.seat === null);
  if (!hello.started) room ??= new WaitingRoom(link, hello, connection);
  room?.show(hello, present);
}

/** @param {Snapshot} snapshot */
async function showSnapshot(snapshot) {
  const deck = await loadDeck(snapshot.scores.length);
  showNotice("");
  document.body.classList.remove("waiting");
  screen ??= new Screen(deck, hello, snapshot, connection, link);
  screen.scoreboard.present = present;
  screen.show(snapshot, isFirstSnapshot);
  isFirstSnapshot = false;
}

/** @param {Message} message */
async function handle(message) {
  switch (message.type) {
    case "hello":
      return showHello(message);
    case "snapshot":
      return showSnapshot(message);
    case "present":
      present = message.seats;
      return screen ? screen.showPresent(present) : room?.show(hello, present);
    case "lost":
      return showNotice("The connection is lost. Trying again…");
    case "refused":
      // This browser's secret holds no seat, but the invitation may still let it in.
      if (message.error.code === "unknown_link" && token !== link && !hello) {
        token = link;
        return connect();
      }
      document.body.classList.add("refused");
      for (const open of document.querySelectorAll("dialog")) open.close();
  }
  showNotice(message.error.message);
}

/** @param {string} id @param {() => unknown} action */
function onClick(id, action) {
  find(id).addEventListener("click", async () => {
    try {
      await action();
    } catch (error) {
      showNotice(reason(error));
    }
  });
}

onClick("help", showHelp);
onClick("rules", async () => (await loadDeck(dealsOver)).showRules());
onClick("transfer", () => hello.seat !== null && offerTransfer(connection, hello.seat));
onClick("show-side", () => {
  const [side, content] = [find("side"), find("side-content")];
  dialog("Scores and log", content).addEventListener("close", () => side.append(content));
  find("log").scrollTop = find("log").scrollHeight;
});
addEventListener("hashchange", () => location.reload());
if (transferCode) acceptTransfer(link, Number(movingSeat), transferCode);
else connect();
