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
