/** @import {Hello, Refusal, Snapshot} from "../types.js" */
import { Refused, UNREACHABLE } from "../api.js";

/**
 * @typedef {Hello | Snapshot | {type: "present", seats: number[]} | {type: "refused" | "error", error: Refusal}
 *   | {type: "lost"}} Message
 * @typedef {{ask: (request: object) => Promise<any>}} Connection
 */

const [FIRST_WAIT, LONGEST_WAIT] = [250, 4000];

/** The socket to a table. It connects again whenever it is lost, and the server then sends the whole state. */
export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #requests = 0;
  #wait = FIRST_WAIT;

  /** @param {string} address @param {(message: Message) => void} handle */
  constructor(address, handle) {
    this.#open(address, handle);
  }

  /** @param {object} request @returns {Promise<any>} */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Refused(UNREACHABLE);
      this.#requests += 1;
      this.#waiting.set(this.#requests, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...request, id: this.#requests }));
    });
  }

  /** @param {string} address @param {(message: Message) => void} handle */
  #open(address, handle) {
    let isFinal = false;
    this.#socket = new WebSocket(address);
    this.#socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      isFinal = message.type === "refused";
      this.#wait = FIRST_WAIT;
      if (message.type !== "reply") return handle(message);
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.error) waiting?.reject(new Refused(message.error));
      else waiting?.resolve(message.result);
    });
    this.#socket.addEventListener("close", () => {
      for (const { reject } of this.#waiting.values()) reject(new Refused(UNREACHABLE));
      this.#waiting.clear();
      if (isFinal) return;
      handle({ type: "lost" });
      setTimeout(() => this.#open(address, handle), this.#wait);
      this.#wait = Math.min(LONGEST_WAIT, this.#wait * 2);
    });
  }
}
