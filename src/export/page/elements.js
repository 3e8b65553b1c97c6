// These helpers make HTML elements and fill in messages. The viewer and the playground both use
// them. The helpers always insert a string as text and never as markup, so a user's text cannot
// change the page.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Makes an element with a class and children. An empty `className` gives the element no class.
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

/**
 * Puts `values` into the slots of a message. The slot `{count}` becomes the value of `count`. The
 * slot `{count:move|moves}` becomes "move" if that value is 1, and "moves" otherwise.
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
function fill(message, values) {
  return message.replace(/{(\w+)(?::([^|}]*)\|([^}]*))?}/g, (_, key, singular, plural) => {
    const value = String(values[key]);
    if (singular === undefined) return value;
    return value === "1" ? singular : plural;
  });
}

/**
 * Writes the page's fixed texts in one language. An element with `data-text="undo"` gets
 * `messages.undo` as its text. An element with `data-label` gets a label for screen readers in the
 * same way.
 * @param {Record<string, unknown>} messages
 */
function translate(messages) {
  for (const node of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = String(messages[text]);
    if (label) node.ariaLabel = String(messages[label]);
  }
}

const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");
const BROWSER_LANGUAGE = /^ko\b/.test(navigator.language) ? "ko" : "en";
