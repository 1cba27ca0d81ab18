// Runs the searches of the offline page, so that a long one does not freeze it. The first message is the WebAssembly.

import { deck, hint, init, read, variants } from "../package/slim.js";

/** @type {Record<string, (params: any) => unknown>} */
const METHODS = { deck, hint, read, variants };
/** @type {Promise<void> | undefined} */
let ready;

addEventListener("message", async ({ data, ports: [port] }) => {
  ready ??= init(data);
  try {
    await ready;
    port?.postMessage({ result: METHODS[data.method](data.params) });
  } catch (error) {
    const { message, choices } = /** @type {import("../package/slim.js").RemeldError} */ (error);
    port?.postMessage({ refusal: { message, choices } });
  }
});
