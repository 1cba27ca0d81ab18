/** A file's text, in UTF-8 or in UTF-16 with a byte-order mark. `File.text` would replace bad bytes in silence.
 * @param {File} file */
export async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" }[bytes.slice(0, 2).join()] ?? "UTF-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`that file is not valid ${encoding}: it is damaged, or in another encoding`);
  }
}

/** Has the browser save `text` as a file. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
