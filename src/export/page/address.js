// The page's address ends in the moves that the user has played, as in `graph.html#LLU`. A link
// therefore shares the current state, and the browser's Back button returns to the previous state.

/**
 * Writes a path as letters, such as "LLU".
 * @param {Move[]} path
 */
const spell = (path) => path.map((move) => data.moves[move].letter).join("");

/** Returns the text after `#` in the address. Inside the playground, the playground supplies it. */
function pathText() {
  if (IS_EMBEDDED) return host.path ?? "";
  // URLSearchParams decodes %-escapes, and unlike decodeURIComponent it accepts a broken escape.
  return new URLSearchParams(`path=${location.hash.slice(1)}`).get("path") ?? "";
}

/**
 * Reads the moves in the address, in any spelling that `slidegraph play` accepts. Returns null if
 * the address holds anything other than moves.
 */
function readAddress() {
  let text = pathText().toLowerCase();
  // In "left -> up" the arrow only separates two words, but in "<^>v" each sign is a move. So
  // arrows count as separators only if the text has a letter other than "v".
  const hasWords = /(?!v)\p{L}/u.test(text);
  if (hasWords) text = text.replace(/->| > | → /g, " ");

  const spellings = MOVES.flatMap((move) =>
    data.moves[move].spellings.map((word) => ({ word, move })),
  );
  /** @type {Move[]} */
  const path = [];
  let offset = 0;
  while (offset < text.length) {
    const spelling = spellings.find(({ word }) => text.startsWith(word, offset));
    if (spelling) {
      path.push(spelling.move);
      offset += spelling.word.length;
    } else if (text[offset].trim() === "" || data.separators.includes(text[offset])) {
      offset += 1;
    } else {
      return null;
    }
  }
  return path;
}

/**
 * Puts `path` into the address. Inside the playground, the path is sent to the playground instead.
 * @param {Move[]} path
 * @param {boolean} replacesHistoryEntry If true, the Back button will skip the previous address.
 */
function writeAddress(path, replacesHistoryEntry) {
  if (IS_EMBEDDED) {
    host.path = spell(path);
    parent.postMessage({ path: host.path }, "*");
    return;
  }
  if (location.hash.slice(1) === spell(path)) return;
  if (replacesHistoryEntry) history.replaceState(null, "", `#${spell(path)}`);
  else history.pushState(null, "", `#${spell(path)}`);
}
