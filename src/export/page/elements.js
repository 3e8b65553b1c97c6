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
