// What this browser stores. Where storage is barred or full, nothing is kept.

/** @template Value @param {string} key @param {Value} otherwise @returns {Value} */
export function load(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`remeld:${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function store(key, value) {
  try {
    localStorage.setItem(`remeld:${key}`, JSON.stringify(value));
  } catch {
    // A caller that needs the value reads it back.
  }
}

export function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(18))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** Changes the page's address without leaving it. Safari refuses more than 100 changes in ten seconds, so one that
 * fails is made later. @param {string} address */
export function keepAddress(address) {
  clearTimeout(retry);
  try {
    history.replaceState(null, "", address);
  } catch {
    retry = setTimeout(() => keepAddress(address), 1000);
  }
}
