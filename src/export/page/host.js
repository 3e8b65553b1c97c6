// The viewer runs either in a browser tab of its own or in a frame inside the playground. The tab
// or the playground is called the *host*. This file takes the language and the theme from the host.

/** Whether the viewer is inside the playground, whose frame has the address `about:srcdoc`. */
const IS_EMBEDDED = location.protocol === "about:";

/**
 * The settings that come from the host. The playground passes the first settings as JSON in the
 * frame's name, and sends a message whenever they change. `screen` is the height of the
 * playground's window in pixels, and `path` is the path that the viewer should show.
 * @type {{language: string, theme?: string, screen?: number, path?: string}}
 */
let host = IS_EMBEDDED ? JSON.parse(window.name) : { language: BROWSER_LANGUAGE };
/** The viewer's messages in the current language. */
let words = ENGLISH;

/** Applies the host's language, theme and window height to the page. */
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

/**
 * Calls `redraw` whenever the host changes the theme, the language or the path.
 * @param {() => void} redraw
 */
function watchHost(redraw) {
  DARK_SCHEME.onchange = redraw;
  if (!IS_EMBEDDED) {
    addEventListener("hashchange", redraw);
    return;
  }
  addEventListener("message", (event) => {
    if (event.source !== parent) return;
    host = event.data;
    redraw();
  });
  // Escape stops the playground's search. The playground gets no key events while the viewer has
  // the focus, so the viewer passes this key on.
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") parent.postMessage({ escape: true }, "*");
  });
  // The playground makes the frame as tall as the viewer, so that the frame needs no scroll bar.
  const tellHeight = () => parent.postMessage({ height: document.body.offsetHeight }, "*");
  new ResizeObserver(tellHeight).observe(document.body);
}
