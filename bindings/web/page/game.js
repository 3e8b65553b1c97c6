// This file draws the Real game tab and handles its events. In the real game, a new tile appears
// after each move. The tab shows the value of each move and lets the user play.

/** The rows and columns of each board size that has a New game button. */
const GAME_SIZES = [
  [2, 3],
  [2, 4],
  [3, 3],
  [4, 4],
];
/** The tiles that the menu offers as goals. */
const GOAL_TILES = ["16", "32", "64", "128", "256", "512", "1024", "2048", "4096", "8192"];

/**
 * Returns whether the user may move now. The board must be valid, and the new tile of the previous
 * move must have been placed.
 * @param {Reading} reading
 */
const isPlayersTurn = (reading) =>
  isGame() && reading.board !== null && !state.game.position.awaitsTile;

/**
 * Returns whether the game has ended, which is when the board has tiles and no move changes the
 * board.
 * @param {Reading} reading
 */
function isGameOver(reading) {
  const hasTiles = reading.tiles.flat().some((tile) => tile !== 0);
  return isPlayersTurn(reading) && hasTiles && reading.allowedMoves.length === 0;
}

/**
 * @param {Reading} reading
 * @returns {Question | null}
 */
function oddsQuestion(reading) {
  if (!isPlayersTurn(reading) || !isAskable(reading)) return null;
  return { ask: "odds", board: reading.board, moves: state.game.moves.trim(), goal: state.goal };
}

/** @param {Reading} reading */
function drawGame(reading) {
  const { score, turns, awaitsTile } = state.game.position;
  const question = oddsQuestion(reading);
  const result = searches.resultOf(question);
  const answer = result?.value;
  const isOver = isGameOver(reading) && !result?.problem;
  byId("odds").ariaBusy = String(question !== null && !result);
  setText("score", fill(words().score, { score: grouped(score), turns }));
  byId("game-over").hidden = !isOver;
  setText("final-score", fill(words().finalScore, { score: grouped(score) }));
  drawProblem("odds-problem", result?.problem, readingButtons);

  const hasBestMoves = answer && [null, "tie"].includes(answer.indifference);
  const best = hasBestMoves ? answer.odds.best_moves : "";
  LETTERS.forEach((letter, move) => {
    const button = /** @type {HTMLElement} */ (byId("options").children[move]);
    button.classList.toggle("best", best.includes(letter));
    setEnabled(button, tryMove(reading, letter, 0) !== undefined);
    button.children[0].textContent = `${ARROWS[move]} ${words().moves[move]}`;
    button.children[1].textContent = answer?.options[move] ?? (question && !result ? "…" : "–");
  });
  setEnabled(byId("best-move"), Boolean(answer?.odds.best));
  byId("options").hidden = awaitsTile;
  byId("tile-choice").hidden = !awaitsTile;
  markChosen("tile-choice", state.tileChoice);
  field("places-tiles").checked = state.placesTiles;

  if (awaitsTile) setText("advice", words().placeTile);
  else if (isOver) setText("advice", words().noMoveLeft);
  else setText("advice", answer ? describeAdvice(answer, reading) : waitingText(question));
  const hasValue = Boolean(answer?.value) && !isOver;
  setText("value", hasValue ? answer.value : "");
  setText("value-name", hasValue ? describeValue(answer.odds) : "");
  drawContinue("continue-odds", question, answer?.odds.complete === false);

  // A link can ask for a goal tile that is not in GOAL_TILES, so the current goal is always added.
  const goals = [...new Set(["score", "survive", ...GOAL_TILES, state.goal])];
  const names = /** @type {Record<string, string>} */ ({
    score: words().goalScore,
    survive: words().goalSurvive,
  });
  setChildren("goal", goals, () => goals.map((goal) => new Option(names[goal] ?? goal, goal)));
  setValue(field("goal"), state.goal);
  field("lookahead").placeholder = words().automatic;
}

/** @param {{goal: string | number, moves: number | null}} odds */
function describeValue({ goal, moves }) {
  const horizon = moves === null ? words().toTheEnd : fill(words().within, { moves });
  if (goal === "score") return fill(words().expected, { horizon });
  if (goal === "survive") return fill(words().surviving, { moves: moves ?? 0 });
  return fill(words().chance, { goal, horizon });
}

/**
 * @param {any} answer
 * @param {Reading} reading
 */
function describeAdvice(answer, reading) {
  const { odds } = answer;
  if (odds.complete) return describeChoice(answer, reading);
  return `${whyStopped(odds.stopped)} ${odds.best ? describeChoice(answer, reading) : ""}`.trim();
}

/**
 * Names the best moves, or says why no move is better than another.
 * @param {any} answer
 * @param {Reading} reading
 */
function describeChoice({ odds, indifference, fewest_moves }, reading) {
  if (indifference === "met") return words().goalMet;
  if (reading.allowedMoves.length === 0) return words().emptyBoard;
  if (indifference === "no_move") return words().noLookahead;
  if (indifference === "out_of_reach") {
    if (odds.goal === "survive") return fill(words().cannotSurvive, { moves: odds.moves });
    if (odds.goal === "score") return words().cannotScore;
    if (odds.moves === null || fewest_moves === null) return words().neverInReach;
    const needed = Math.max(fewest_moves, odds.moves + 1);
    return fill(words().notYetInReach, { moves: odds.moves, needed });
  }
  const names = [...odds.best_moves].map((letter) => words().moves[LETTERS.indexOf(letter)]);
  const moves = new Intl.ListFormat(state.language, { type: "disjunction" }).format(names);
  return fill(names.length > 1 ? words().tiedMoves : words().bestMove, { moves });
}

/**
 * Returns the result of a move, or undefined if the move is not possible now. No move is possible
 * on a board that the real game refuses, such as a board with more than 16 cells.
 * @param {Reading} reading
 * @param {string} letter
 * @param {number} seed The seed that chooses the new tile.
 */
function tryMove(reading, letter, seed) {
  if (!isPlayersTurn(reading) || !reading.allowedMoves.includes(letter)) return undefined;
  return askNow({ ask: "play", board: reading.board, direction: letter, seed }).value;
}

/** @param {string} letter */
function makeMove(letter) {
  const played = tryMove(readState(), letter, randomSeed());
  if (!played) return;
  const { score, turns } = state.game.position;
  setPosition({
    source: { words: wordsOf(state.placesTiles ? played.slid : played.with_new_tile) },
    score: score + played.points,
    turns: turns + 1,
    newCell: state.placesTiles ? null : played.new_tile.cell,
    awaitsTile: state.placesTiles,
  });
  state.tileChoice = 0;
  leaveCell();
}

/** Takes the focus out of a cell, which closes a phone's keyboard. */
function leaveCell() {
  if (byId("cells").contains(document.activeElement)) byId("touch").focus({ preventScroll: true });
}

/**
 * Handles a tap on the board. If the page is waiting for the user to place the new tile, the tap
 * places that tile. Otherwise the tap starts editing the cell.
 * @param {Point} at
 */
function tapBoard(at) {
  const { words: cellWords, tiles } = readState();
  if (!cellWords) return;
  const { width, height } = byId("touch").getBoundingClientRect();
  const row = Math.min(Math.floor((at.y / height) * cellWords.length), cellWords.length - 1);
  const col = Math.min(Math.floor((at.x / width) * cellWords[0].length), cellWords[0].length - 1);
  if (state.game.position.awaitsTile && tiles[row][col] === 0) {
    editCell(row, col, String(constants().new_tiles[state.tileChoice]));
    state.typingIn = "";
    leaveCell();
  } else {
    const input = cellInputs()[row * cellWords[0].length + col];
    input.focus();
    input.select();
  }
}

/**
 * @param {number} rows
 * @param {number} cols
 */
function startGame(rows, cols) {
  const { value } = askNow({ ask: "new_game", rows, cols, seed: randomSeed() });
  if (value) setPosition(newPosition({ words: wordsOf(value) }));
}

/**
 * Makes a move when the user presses an arrow key, unless the focus is in a text field or a menu
 * that uses the arrow keys itself.
 * @param {KeyboardEvent} event
 */
function onGameKey(event) {
  const move = ARROW_KEYS.indexOf(event.key);
  const target = /** @type {Element} */ (event.target);
  const needsArrows = target.matches("#lookahead, textarea, select");
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isGame() || move < 0 || needsArrows || hasModifier) return;
  event.preventDefault();
  makeMove(LETTERS[move]);
  draw();
}

function wireGame() {
  for (const letter of LETTERS) {
    const button = element("button", "", element("b", ""), element("span", ""));
    byId("options").append(onPress(button, () => makeMove(letter)));
  }
  for (const [rows, cols] of GAME_SIZES) {
    const button = newButton(`${rows}×${cols}`, () => startGame(rows, cols));
    byId("new-games").append(Object.assign(button, { id: `new-${rows}x${cols}` }));
  }
  constants().new_tiles.forEach((tile, index) => {
    byId("tile-choice").append(newButton(String(tile), () => (state.tileChoice = index)));
  });
  onPress(byId("best-move"), () =>
    makeMove(searches.resultOf(oddsQuestion(readState()))?.value.odds.best),
  );
  onPress(byId("play-again"), () => startGame(shownWords().length, shownWords()[0].length));
  byId("goal").onchange = redrawing(() => (state.goal = field("goal").value));
  byId("places-tiles").onchange = redrawing(
    () => (state.placesTiles = field("places-tiles").checked),
  );

  // In the real game, the transparent element #touch covers the cells. It receives every touch, so
  // that a swipe makes a move and only a tap edits a cell.
  watchGestures(byId("touch"), {
    tap: redrawing(tapBoard),
    swipe: redrawing((/** @type {Move} */ move) => makeMove(LETTERS[move])),
  });
  // After a tap, the browser also sends a mousedown event. Its default action would take the focus
  // away from the cell that the tap has just selected.
  byId("touch").onmousedown = (event) => event.preventDefault();
  addEventListener("keydown", onGameKey);
}
