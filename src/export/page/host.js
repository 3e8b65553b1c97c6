// What is around the viewer: a browser's window, or the playground.

/** In the playground the page has no address of its own. */
const IS_EMBEDDED = location.protocol === "about:";

/** The playground gives these as the name of its frame, and again in a message when they change.
 * @type {{language: string, theme?: string, screen?: number, path?: string}} */
let host = IS_EMBEDDED ? JSON.parse(window.name) : { language: BROWSER_LANGUAGE };
let words = ENGLISH;

function followHost() {
  const root = document.documentElement;
  words = host.language === "ko" ? KOREAN : ENGLISH;
  if (IS_EMBEDDED) words = { ...words, ...words.inPlayground };
  root.lang = host.language;
  root.dataset.theme = host.theme ?? (DARK_SCHEME.matches ? "dark" : "light");
  root.classList.toggle("embedded", IS_EMBEDDED);
  if (host.screen) root.style.setProperty("--screen", `${host.screen}px`);
  translate(words);
}

/** Calls `redraw` whenever the host changes something. @param {() => void} redraw */
function watchHost(redraw) {
  DARK_SCHEME.onchange = redraw;
  if (!IS_EMBEDDED) return addEventListener("hashchange", redraw);
  addEventListener("message", (event) => {
    if (event.source !== parent) return;
    host = event.data;
    redraw();
  });
  // Escape stops the playground's work, wherever the focus is.
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") parent.postMessage({ escape: true }, "*");
  });
  const tellHeight = () => parent.postMessage({ height: document.body.offsetHeight }, "*");
  new ResizeObserver(tellHeight).observe(document.body);
}
