// Making and finding elements. Text only ever becomes a text node, so no name can turn into markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {Child | Child[]} label @param {() => unknown} action @param {string} [style] */
export function button(label, action, style = "") {
  const element = make("button", { type: "button", class: `button ${style}` }, ...[label].flat());
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {Kind} */ (element);
}

/** @param {ParentNode} parent @param {string} selector */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** @param {EventTarget | null} target @param {string} selector @returns {HTMLElement | null} */
export function around(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  return make("label", { class: "field" }, make("span", {}, label), control, help && make("small", {}, help));
}

/** @param {[string | number, string, ...unknown[]][]} choices Each value, with its label. @param {string | number} [chosen] */
export function select(choices, chosen) {
  const options = choices.map(([value, label]) => make("option", { value, selected: value === chosen }, label));
  return make("select", {}, ...options);
}

/** Opens a modal dialog, which goes when it is closed. @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const close = button("✕", () => element.close(), "quiet");
  close.setAttribute("aria-label", "Close");
  const body = make("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-label": title }, ...content);
  const element = make("dialog", { "aria-label": title }, make("header", {}, make("h2", {}, title), close), body);
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  all(body, "textarea, .choices button")[0]?.focus();
  return element;
}

/**
 * Asks for one of `choices`, and gives nothing if the dialog is closed instead.
 * @template Value
 * @param {string} title
 * @param {[Child | Child[], Value][]} choices
 * @param {string} [explanation]
 * @returns {Promise<Value | undefined>}
 */
export function choose(title, choices, explanation) {
  return new Promise((resolve) => {
    const buttons = choices.map(([label, value]) =>
      button(label, () => {
        resolve(value);
        element.close();
      }),
    );
    const element = dialog(
      title,
      explanation && make("p", {}, explanation),
      make("div", { class: "choices" }, ...buttons),
    );
    element.addEventListener("close", () => resolve(undefined));
  });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name from a program, such as `hand_size`, as a heading. @param {string} name */
export function titled(name) {
  return capitalised(name.replaceAll("_", " "));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
export function reason(error) {
  return capitalised(error instanceof Error ? error.message : String(error));
}

/** Does `work`, and says in `trouble` why it failed. @param {HTMLElement} trouble @param {() => unknown} work */
export async function attempt(trouble, work) {
  trouble.textContent = "";
  try {
    await work();
  } catch (error) {
    trouble.textContent = reason(error);
  }
}
