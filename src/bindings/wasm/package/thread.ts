// A core on another thread, in a browser or in Node. It needs no file, so neither a bundler nor `file://` gets in its way.

import { RemeldError } from "./errors.js";
import { blueprint, type Reply, resultOf } from "./host.js";

// In a variable, so that a bundler for browsers does not go looking for it.
const NODE_THREADS = "node:worker_threads";

// The other side of ../mod.rs again. It is text, since a bundler may rewrite a function to call helpers that a worker lacks.
const SCRIPT = `
const port = typeof postMessage === "function" ? self : require("node:worker_threads").parentPort;
let core;
const buffer = () => {
  const start = core.address() >>> 0;
  return new Uint8Array(core.memory.buffer, start, core.length());
};
port.onmessageerror = () => port.postMessage("the module cannot be sent to it");
port.onmessage = async ({ data: { module, request } }) => {
  try {
    core ??= (await WebAssembly.instantiate(module)).exports;
    core.reserve(request.length * 3);
    const isResult = core.call(new TextEncoder().encodeInto(request, buffer()).written);
    port.postMessage([Boolean(isResult), new TextDecoder().decode(buffer())]);
  } catch (thrown) {
    port.postMessage(String(thrown));
  }
};`;

interface Port {
  postMessage(message: unknown): void;
  terminate(): unknown;
  /** In Node, whether the worker keeps the process alive. */
  ref?(): void;
  unref?(): void;
}

/** `hear` gets each reply, or the words of a fault after which the worker is of no more use. */
async function spawn(hear: (reply: Reply | string) => void): Promise<Port> {
  if (typeof Worker === "function") {
    const address = URL.createObjectURL(new Blob([SCRIPT], { type: "text/javascript" }));
    const worker = new Worker(address);
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = ({ message }) => hear(message ?? "the page's content security policy may forbid blob: workers");
    return { postMessage: (message) => worker.postMessage(message), terminate: () => retire(worker, address) };
  }
  const threads = await import(/* webpackIgnore: true */ /* @vite-ignore */ NODE_THREADS);
  // The program's own flags could make the script a module, which has no `require`.
  const worker = new threads.Worker(SCRIPT, { eval: true, execArgv: [] });
  return worker.on("message", hear).on("error", (error: Error) => hear(error.message));
}

function retire(worker: Worker, address: string): void {
  worker.terminate();
  URL.revokeObjectURL(address);
}

/** A worker with a core of its own, which answers one call at a time. */
export class Thread {
  /** Why it can no longer be used, if it cannot. */
  fault: RemeldError | undefined;
  readonly #port = spawn((reply) => this.#hear(reply));
  #waiting: { resolve(reply: Reply): void; reject(error: RemeldError): void } | undefined;
  #prepared = 0;

  /** One of the core's methods, from JSON text to JSON text. */
  async call(method: string, params: string): Promise<string> {
    const { preparations } = blueprint();
    while (this.#prepared < preparations.length) await this.#exchange(preparations[this.#prepared++]);
    return resultOf(await this.#exchange(`${method} ${params}`));
  }

  /** Ends it at once. Any call that is under way fails with `fault`. */
  stop(fault: RemeldError): void {
    this.fault ??= fault;
    this.#waiting?.reject(this.fault);
    this.#port.then((port) => port.terminate()).catch(() => {});
  }

  async #exchange(request: string): Promise<Reply> {
    const port = await this.#port.catch((thrown) => this.#hear(String(thrown)));
    if (this.fault || !port) throw this.fault;
    try {
      port.ref?.();
      return await new Promise<Reply>((resolve, reject) => {
        this.#waiting = { resolve, reject };
        port.postMessage({ module: blueprint().module, request });
      });
    } finally {
      port.unref?.();
    }
  }

  #hear(reply: Reply | string): void {
    if (typeof reply !== "string") this.#waiting?.resolve(reply);
    else this.stop(new RemeldError({ code: "internal_error", message: `the worker stopped: ${reply}` }));
  }
}
