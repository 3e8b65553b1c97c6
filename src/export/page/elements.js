// Making elements. Text always goes in as text.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Fills a key with a heading and its swatches. @param {string} id @param {string} heading
 * @param {{label: string, fill: string, ink: string}[]} swatches */
function showKey(id, heading, swatches) {
  const spans = swatches.map(({ label, fill, ink }) => {
    const span = element("span", "", label);
    Object.assign(span.style, { background: fill, color: ink });
    return span;
  });
  byId(id).replaceChildren(...(spans.length > 0 ? [element("span", "", heading), ...spans] : []));
}

/**
 * Puts `values` into the slots of a message. The slot `{count}` becomes the value of `count`. The
 * slot `{count:move|moves}` becomes "move" if that value is 1, and "moves" otherwise.
 * @param {string} message @param {Record<string, string | number>} values
 */
function fill(message, values) {
  return message.replace(/{(\w+)(?::([^|}]*)\|([^}]*))?}/g, (_, key, singular, plural) => {
    const value = String(values[key]);
    if (singular === undefined) return value;
    return value === "1" ? singular : plural;
  });
}

/** Gives each element with `data-text` or `data-label` its message. @param {Record<string, unknown>} words */
function translate(words) {
  for (const node of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = String(words[text]);
    if (label) node.ariaLabel = String(words[label]);
  }
}

const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");
const BROWSER_LANGUAGE = /^ko\b/.test(navigator.language) ? "ko" : "en";
