// Lending threads to long calls, which can be cancelled.

import { described } from "./encode.js";
import { badParams, RemeldError, wrapped } from "./errors.js";
import { blueprint } from "./host.js";
import { Thread } from "./thread.js";
import type { Signal, WorkerOptions } from "./types.js";

/** Each has a core's memory, so a server with many games must not start one for each. */
const MOST_THREADS = 4;
const idle: Thread[] = [];
/** The calls that wait for a thread, the oldest first. */
const queue = new Set<() => void>();
let running = 0;

export function signalOf(options: WorkerOptions = {}): Signal | undefined {
  if (described(options) !== "an Object") throw badParams(`expected an object, not ${described(options)}`);
  const { signal, ...others } = options;
  const [stranger] = Object.keys(others);
  if (stranger) throw badParams(`unknown key ${JSON.stringify(stranger.slice(0, 40))}. Choose from: signal`);
  if (signal === undefined || signal === null) return undefined;
  if (typeof signal.addEventListener === "function" && typeof signal.aborted === "boolean") return signal;
  throw badParams(`expected "signal" to be an AbortSignal, not ${described(signal)}`);
}

export function cancelled(signal: Signal): RemeldError {
  return new RemeldError({ code: "cancelled", message: "the call was cancelled" }, signal.reason);
}

/** What `work` gives with a thread of its own. */
export function withThread<Result>(work: (thread: Thread) => Promise<Result>, signal?: Signal): Promise<Result> {
  return new Promise((resolve, reject) => {
    blueprint();
    if (signal?.aborted) throw cancelled(signal);
    let thread: Thread | undefined;
    const abort = () => {
      const error = cancelled(signal as Signal);
      signal?.removeEventListener("abort", abort);
      queue.delete(begin);
      thread?.stop(error);
      reject(error);
    };
    const begin = async () => {
      queue.delete(begin);
      running++;
      thread = idle.splice(0, 1).find((one) => !one.fault) ?? new Thread();
      const outcome = work(thread).catch((thrown) => Promise.reject(wrapped(thrown, "internal_error", "a worker")));
      await outcome.catch(() => {});
      signal?.removeEventListener("abort", abort);
      if (!thread.fault) idle.push(thread);
      running--;
      queue.values().next().value?.();
      outcome.then(resolve, reject);
    };
    signal?.addEventListener("abort", abort);
    if (running < MOST_THREADS) begin();
    else queue.add(begin);
  });
}
