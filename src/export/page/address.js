// The address holds the path, so that it can be shared and the Back button works.

/** @param {Move[]} path */
const spell = (path) => path.map((move) => data.moves[move].letter).join("");

/** The moves after `#`, spelt in any way that `slidegraph play` takes, or null if they are not moves. */
function readAddress() {
  const spelt = IS_EMBEDDED
    ? host.path
    : new URLSearchParams(`path=${location.hash.slice(1)}`).get("path");
  let text = (spelt ?? "").toLowerCase();
  // An arrow with spaces around it, or `->`, joins words. Without words it is a move itself.
  if (/(?!v)\p{L}/u.test(text)) text = text.replace(/->| > | → /g, " ");
  const spellings = MOVES.flatMap((move) =>
    data.moves[move].spellings.map((word) => ({ word, move })),
  );
  /** @type {Move[]} */
  const path = [];
  for (let at = 0; at < text.length;) {
    const found = spellings.find(({ word }) => text.startsWith(word, at));
    if (!found && text[at].trim() && !data.separators.includes(text[at])) return null;
    if (found) path.push(found.move);
    at += found?.word.length ?? 1;
  }
  return path;
}

/** @param {Move[]} path @param {boolean} replaces Whether Back should pass over where we were. */
function writeAddress(path, replaces) {
  if (IS_EMBEDDED) {
    host.path = spell(path);
    return parent.postMessage({ path: host.path }, "*");
  }
  if (location.hash.slice(1) === spell(path)) return;
  history[replaces ? "replaceState" : "pushState"](null, "", `#${spell(path)}`);
}
