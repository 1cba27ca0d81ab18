// The running module, and calls into it. ../mod.rs is the other side.

import { encode } from "./encode.js";
import { RemeldError, wrapped } from "./errors.js";
import type { Methods } from "./shapes.js";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): void;
  address(): number;
  length(): number;
  call(written: number): number;
}

interface Core extends Exports {
  /** The numbers of its open games by their owners, the one used longest ago first. */
  games: Map<object, number>;
}

const MOST_BYTES_A_CHARACTER = 3;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
let loading: Promise<void> | undefined;
let module: WebAssembly.Module | undefined;
let core: Core | undefined;
/** The requests that every core must be given before any other. */
const preparations: string[] = [];

/** Starts the module that `load` gives, unless one has been started. */
export function start(load: () => Promise<WebAssembly.Module>): Promise<void> {
  loading ??= instantiate(load).catch((thrown) => {
    loading = undefined;
    throw wrapped(thrown, "load_failed", "remeld.wasm cannot be loaded");
  });
  return loading;
}

async function instantiate(load: () => Promise<WebAssembly.Module>): Promise<void> {
  const found = await load();
  [core, module] = [coreOf(await WebAssembly.instantiate(found)), found];
}

function coreOf({ exports }: WebAssembly.Instance): Core {
  if (!("reserve" in exports && "call" in exports)) throw new Error("it is some other module");
  return { ...(exports as unknown as Exports), games: new Map() };
}

/** What a new core is made of. */
export function blueprint(): { module: WebAssembly.Module; preparations: readonly string[] } {
  if (!module) throw new RemeldError({ code: "not_ready", message: "Remeld is not loaded yet: await init() first" });
  return { module, preparations };
}

/** Lends the core to `work`. If that is cut short, the core's memory may be in any state, so a new core takes over. */
function withCore<Result>(work: (core: Core) => Result): Result {
  const { module } = blueprint();
  let lent = core;
  core = undefined;
  try {
    if (!lent) {
      lent = coreOf(new WebAssembly.Instance(module));
      for (const request of preparations) exchange(lent, request);
    }
    const result = work(lent);
    core = lent;
    return result;
  } catch (thrown) {
    throw wrapped(thrown, "internal_error", (lent && panicOf(lent)) ?? "the core stopped");
  }
}

function bufferOf({ memory, address, length }: Core): Uint8Array {
  const start = address() >>> 0;
  return new Uint8Array(memory.buffer, start, length());
}

/** The message of the panic that stopped a core, if one did and it can still be read. */
function panicOf(stopped: Core): string | undefined {
  try {
    const text = decoder.decode(bufferOf(stopped));
    return text.startsWith("panicked") ? `the core ${text.replace("\n", " ")}` : undefined;
  } catch {
    return undefined;
  }
}

export function openGames(): Core["games"] {
  return withCore(({ games }) => games);
}

/** Whether the core gave a result, and the JSON of that or of its error. */
export type Reply = readonly [isResult: boolean, text: string];

function exchange(lent: Core, request: string): Reply {
  lent.reserve(request.length * MOST_BYTES_A_CHARACTER);
  return [Boolean(lent.call(encoder.encodeInto(request, bufferOf(lent)).written)), decoder.decode(bufferOf(lent))];
}

export function resultOf([isResult, text]: Reply): string {
  if (isResult) return text;
  const { message, data } = JSON.parse(text);
  throw new RemeldError({ ...data, message });
}

/** One of the core's methods, from JSON text to JSON text. */
export function callText(method: string, params: string): string {
  return resultOf(withCore((lent) => exchange(lent, `${method} ${params}`)));
}

/** As `callText`, for a call whose effect must last: it is made again in every new core and in each worker. */
export function prepare(method: string, params: string): string {
  const [result, request] = [callText(method, params), `${method} ${params}`];
  if (preparations.at(-1) !== request) preparations.push(request);
  return result;
}

/** One of the core's methods, with the members of `params` and any `more`. */
export function call<Method extends keyof Methods>(
  method: Method,
  params: object = {},
  more: object = {},
): Methods[Method] {
  return JSON.parse(callText(method, encode(params, more)));
}
