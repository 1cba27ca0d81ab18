// A client for `remeld engine`. It needs Node.js 18 or later, and no package.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** A JSON-RPC error. `data.code` says what it is, and a refusal's `data.cards` are the cards at fault. */
export class EngineError extends Error {
  constructor({ code, message, data }) {
    super(message);
    Object.assign(this, { name: "EngineError", code, data });
  }
}

export class Engine {
  #child;
  #ended;
  #failure;
  // The engine answers in order, so the first that waits is the one answered, even by an error with no id.
  #waiting = [];
  #lastId = 0;

  /** `command` starts the engine: the program, and then its arguments. */
  constructor([program, ...rest] = ["remeld", "engine"]) {
    this.#child = spawn(program, rest, { stdio: ["pipe", "pipe", "inherit"] });
    // A write to an engine that has stopped fails; "close" reports that.
    this.#child.stdin.on("error", () => {});
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#receive(JSON.parse(line)));
    this.#ended = new Promise((resolve) => {
      const end = (reason) => {
        this.#failure ??= new Error(reason);
        this.#waiting.splice(0).forEach(({ reject }) => reject(this.#failure));
        resolve();
      };
      this.#child.on("error", (error) => end(`cannot start ${program}: ${error.message}`));
      this.#child.on("close", (status, signal) => end(`the engine has stopped (${signal ?? `status ${status}`})`));
    });
  }

  /** The method's result. Any number of calls may be waiting at once. */
  call(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const line = JSON.stringify({ jsonrpc: "2.0", id: ++this.#lastId, method, params });
      this.#waiting.push({ resolve, reject });
      this.#child.stdin.write(`${line}\n`);
    });
  }

  /** Lets the engine answer what it has been asked, and waits for it to stop. */
  close() {
    this.#child.stdin.end();
    return this.#ended;
  }

  #receive({ result, error }) {
    const { resolve, reject } = this.#waiting.shift();
    if (error) reject(new EngineError(error));
    else resolve(result);
  }
}
