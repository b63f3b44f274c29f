// Finding and making elements. Strings enter the page only as text, and never as HTML.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * One of the page's drawings of a piece.
 * @param {string} kind
 * @param {string} side
 */
export const drawing = (kind, side) =>
  shape("svg", { class: side, "aria-hidden": "true" }, shape("use", { href: `#${kind}` }));

/**
 * Sets the text of an element that is hidden when it has none. Screen readers repeat any text that
 * is set again, so the same text is left alone.
 * @param {string} id
 * @param {string | null | undefined} text
 */
export function say(id, text) {
  const target = part(id);
  target.hidden = !text;
  if (target.textContent !== (text ?? "")) target.textContent = text ?? "";
}

/**
 * A function that tells whether its arguments differ from those of its last call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function watchForChange() {
  /** @type {unknown[]} */
  let last = [];
  return (...values) => {
    const differs = values.some((value, index) => value !== last[index]);
    last = values;
    return differs;
  };
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Draws, and gives the focus to `fallback` if the element that had it is gone or disabled.
 * @param {() => void} draw
 * @param {() => HTMLElement | null | undefined} fallback
 */
export function keepingFocus(draw, fallback) {
  const focused = document.activeElement;
  draw();
  const isLost = focused && focused !== document.body && (!focused.checkVisibility() || focused.matches(":disabled"));
  if (isLost && [focused, document.body].includes(document.activeElement ?? focused))
    fallback()?.focus({ preventScroll: true });
}
