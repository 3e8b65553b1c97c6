// The question, which the address holds so that it can be shared.

/** Every part is text, as it is in the address. What is left at its default is not written there. */
const DEFAULTS = {
  board: "2,2,4,8/0,4,4,16/2,0,8,32/2,4,0,64",
  k: "5",
  dedup: "depth",
  symmetry: "full",
  posted: "",
  path: "",
  mode: "puzzle",
  goal: "score",
};
const question = { ...DEFAULTS };
const PARTS = /** @type {(keyof typeof DEFAULTS)[]} */ (Object.keys(DEFAULTS));

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const part of PARTS) question[part] = given.get(part) ?? DEFAULTS[part];
}

function writeAddress() {
  const parts = PARTS.filter(
    (part) => ["board", "k"].includes(part) || question[part] !== DEFAULTS[part],
  );
  const spell = (/** @type {string} */ text) =>
    encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%2F", "/");
  history.replaceState(
    null,
    "",
    `#${parts.map((part) => `${part}=${spell(question[part])}`).join("&")}`,
  );
}

/** @param {(number | string)[][]} board */
const spellBoard = (board) => board.map((row) => row.join(",")).join("/");

/** The board as text that has only one reading. */
const boardText = () => `[[${question.board.split("/").join("],\n [")}]]`;

/** The board as the engine reads it. @returns {Promise<Board>} */
async function readBoard() {
  const [{ board }, ...others] = await engine.ask({
    ask: "read",
    text: boardText(),
    cells: "tiles",
  });
  if (others.length > 0) throw { message: words.oneBoard };
  return board;
}

/** As the engine takes them: a number, or null for all. */
function movesAsked() {
  if (question.k === "all") return null;
  if (/^\d{1,5}$/.test(question.k) && Number(question.k) <= 10000) return Number(question.k);
  throw { message: words.badMoves };
}
