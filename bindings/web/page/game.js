// The real game: the odds of each move, and playing on with tiles appearing.

const LETTERS = ["U", "D", "L", "R"];

/** The earlier positions, to go back to. @type {{board: string, score: number}[]} */
let past = [];
let score = 0;
/** Where the newest tile appeared. @type {number[][]} */
let newCells = [];
/** The move to recommend, if there is one. @type {string | null} */
let bestMove = null;
/** Moves wait for one another, so that none is lost or made twice. @type {Promise<unknown>} */
let playing = Promise.resolve();

function beginGame() {
  past = [];
  score = 0;
  newCells = [];
}

const position = () => question.board.split("/").map((row) => row.split(",").map(Number));

function clearGame() {
  bestMove = null;
  byId("odds").ariaBusy = "true";
}

/** @param {Board} board */
async function showGame(board) {
  drawBoard("game-board", board, newCells);
  byId("score").textContent = fill(words.score, { score: grouped(score), moves: past.length });
  byId("undo").ariaDisabled = String(past.length === 0);
  const { odds, indifference, value, options } = await engine.askOrSettle({
    ask: "odds",
    board,
    moves: movesAsked(),
    goal: question.goal,
  });
  byId("odds").ariaBusy = "false";
  const name =
    odds.goal === "score"
      ? words.expected
      : odds.goal === "survive"
        ? words.surviving
        : fill(words.chance, { goal: odds.goal });
  const within = odds.moves === null ? words.toTheEnd : fill(words.within, { moves: odds.moves });
  byId("value-name").textContent = `${name} · ${within}`;
  byId("value").textContent = value ?? "–";
  /** @type {Record<string, string>} */
  const reasons = {
    no_move: words.noMove,
    met: words.met,
    out_of_reach: words.outOfReach,
    tie: words.tie,
  };
  const best = [...(indifference ? "" : odds.best_moves)].map((letter) => LETTERS.indexOf(letter));
  const advice = indifference
    ? reasons[indifference]
    : fill(words.bestMove, { moves: best.map((move) => words.moves[move]).join(", ") });
  byId("advice").textContent = [
    odds.complete ? "" : whyStopped(odds.stopped),
    value === null ? "" : advice,
  ]
    .join(" ")
    .trim();
  bestMove = odds.best;
  byId("options")
    .querySelectorAll("button")
    .forEach((button, move) => {
      button.className = best.includes(move) ? "best" : "";
      button.ariaDisabled = String(options[move] === null);
      button.replaceChildren(
        element("b", "", `${ARROWS[move]} ${words.moves[move]}`),
        options[move] ?? "–",
      );
    });
}

/** @param {string | null} letter */
function makeMove(letter) {
  if (!letter) return;
  playing = playing.then(() =>
    attempt(async () => {
      engine.supersede();
      const played = await engine.ask({
        ask: "play",
        board: position(),
        path: letter,
        seed: randomSeed(),
      });
      if (played.spawns[0]) {
        past.push({ board: question.board, score });
        score += played.score;
        newCells = [played.spawns[0].cell];
        question.board = spellBoard(played.boards[1]);
        showText();
      }
      void refresh();
    }),
  );
}

function undo() {
  const last = past.pop();
  if (!last) return;
  question.board = last.board;
  score = last.score;
  newCells = [];
  showText();
  void refresh();
}

/** Games of up to eight cells are solved whole. @param {number} rows @param {number} cols */
function newGame(rows, cols) {
  engine.supersede();
  question.k = rows * cols <= 8 ? "all" : "4";
  if (question.goal === "survive") question.goal = "score";
  return attempt(async () => {
    const played = await engine.ask({ ask: "new_game", rows, cols, seed: randomSeed() });
    await setBoard(played.boards[0]);
  });
}
