// This file draws two parts of the Puzzle tab: the answer with its path, and the table that counts
// the states at each depth.

/**
 * Up to this depth, the number of move sequences is written out in digits. For a greater depth it
 * is written as a power, such as 4^20.
 */
const MAX_DEPTH_IN_DIGITS = 15;
/** The page checks at most this many answers that were pasted with one board. */
const MAX_POSTED_ANSWERS = 8;

/**
 * Returns the board and the settings that define the graph of states.
 * @param {Reading} reading
 */
function graphSettings({ board, moves }) {
  return { board, moves: moves.value, symmetry: state.symmetry, dedup: state.dedup };
}

/**
 * Returns the three questions that the Puzzle tab asks the engine. Each question is null if another
 * tab is open, or if the user's entry is not valid.
 * @param {Reading} reading
 */
function puzzleQuestions(reading) {
  if (state.mode !== "puzzle" || !isAskable(reading))
    return { solve: null, count: null, viewer: null };
  const postedWords = reading.posted.split(",").slice(0, MAX_POSTED_ANSWERS);
  const posted = postedWords.filter((word) => /^\d{1,15}$/.test(word)).map(Number);
  const graph = graphSettings(reading);
  return {
    solve: { ask: "solve", board: reading.board, moves: reading.moves.value, posted },
    count: { ask: "count", ...graph },
    viewer: { ask: "export", ...graph, format: "html", max_nodes: VIEWER_NODES },
  };
}

/**
 * Returns the text that stands in place of a missing result: "Working…" during the search, or a
 * request for a valid board if `question` is null.
 * @param {Question | null} question
 */
function waitingText(question) {
  if (!question) return words().needsBoard;
  return searches.resultOf(question) ? "" : words().working;
}

/**
 * Shows the Continue button `id` if the user stopped the search for `question` and its result is
 * incomplete. Otherwise the button is hidden.
 * @param {string} id
 * @param {Question | null} question
 * @param {boolean} isPartial
 */
function drawContinue(id, question, isPartial) {
  byId(id).hidden = !(isPartial && searches.stopped.has(JSON.stringify(question)));
}

/** @param {Reading} reading */
function drawPuzzle(reading) {
  const { solve, count } = puzzleQuestions(reading);
  const solution = searches.resultOf(solve)?.value?.solution;
  const stats = searches.resultOf(count)?.value;
  drawAnswer(reading, solve);
  drawCounts(count);

  // Other programs read the answer from the data attributes of #answer. The attributes are
  // therefore set only for a complete search, and never for a partial result.
  const { dataset } = byId("answer");
  for (const key of ["maxTile", "path", "totalStates"]) delete dataset[key];
  if (solution?.complete)
    Object.assign(dataset, { maxTile: solution.max_tile, path: solution.path });
  if (stats?.complete) dataset.totalStates = stats.total_states;
}

/**
 * @param {Reading} reading
 * @param {Question | null} question
 */
function drawAnswer(reading, question) {
  const result = searches.resultOf(question);
  const answer = result?.value;
  const solution = answer?.solution;
  byId("answer").ariaBusy = String(question !== null && !result);
  drawProblem("answer-problem", result?.problem);
  setText("tile", solution ? `${solution.complete ? "" : "≥ "}${solution.max_tile}` : "");
  setText("claim", solution ? describeAnswer(answer, reading.moves.value) : waitingText(question));
  drawContinue("continue-answer", question, solution?.complete === false);

  /** @type {Verdict[]} */
  const verdicts = answer?.verdicts ?? [];
  setChildren("verdict", verdicts, () =>
    verdicts.map((it) => element("p", it.dispute ? "wrong" : "right", describeVerdict(it))),
  );

  const path = solution?.path ?? "";
  const step = stepIndex(state.step, path.length);
  drawBoard("step-board", solution?.boards[step] ?? reading.board, answer?.marks[step]);
  byId("path").hidden = path === "";
  setChildren("steps", path, () => stepButtons(path));
  markChosen("steps", step);
  setText("play-path", state.isPlaying ? words().pause : words().playPath);
}

/**
 * @param {any} answer
 * @param {number | null} moves
 */
function describeAnswer({ solution, standstill }, moves) {
  if (!solution.complete) {
    const bounds = { tile: solution.max_tile, bound: solution.upper_bound };
    return `${whyStopped(solution.stopped)} ${fill(words().bounds, bounds)}`;
  }
  const claim = moves === null ? words().largestEver : fill(words().largest, { moves });
  if (!standstill) return claim;
  if (standstill === "stuck") return `${claim} ${words().stuck}`;
  if (!standstill.out_of_moves) return `${claim} ${words().noBetter}`;
  return `${claim} ${fill(words().needsMore, { moves: standstill.out_of_moves })}`;
}

/**
 * The result of checking one pasted answer. `dispute` is null if the answer is right. `right_for`
 * gives the numbers of moves for which a wrong answer would be right.
 * @typedef {object} Verdict
 * @property {number} posted
 * @property {{right_for: {start: number, end: number} | null} | null} dispute
 */

/** @param {Verdict} verdict */
function describeVerdict({ posted, dispute }) {
  if (!dispute) return fill(words().postedRight, { posted });
  const wrong = fill(words().postedWrong, { posted });
  if (!dispute.right_for) return wrong;
  const { start, end } = dispute.right_for;
  return `${wrong} ${fill(words().rightFor, { moves: start === end ? start : `${start}–${end}` })}`;
}

/**
 * Converts `step`, the text of a setting in the page's address, into an index from 0 to `last`. A
 * text that is not a number, such as the empty default, selects the last step.
 * @param {string} step
 * @param {number} last
 */
const stepIndex = (step, last) => (/^\d+$/.test(step) ? Math.min(Number(step), last) : last);

/** @param {string} path */
function stepButtons(path) {
  const labels = [...path].map((letter) => `${ARROWS[LETTERS.indexOf(letter)]} ${letter}`);
  return [words().start, ...labels].map((label, step) =>
    newButton(label, () => Object.assign(state, { step: String(step), isPlaying: false })),
  );
}

/** Returns the number of moves in the answer's path, or 0 while there is no answer. */
function pathLength() {
  return searches.resultOf(puzzleQuestions(readState()).solve)?.value?.solution.path.length ?? 0;
}

/** Shows the next board of the path. The playback ends at the last board. */
function advancePath() {
  const next = stepIndex(state.step, pathLength()) + 1;
  Object.assign(state, { step: String(next), isPlaying: next < pathLength() });
}

/** @param {Question | null} question */
function drawCounts(question) {
  const result = searches.resultOf(question);
  /** @type {{complete: boolean, stopped: string, total_states: number, layers: {depth: number, states: number}[]} | undefined} */
  const stats = result?.value;
  const layers = stats?.layers ?? [];
  const deepest = layers.length - 1;
  byId("counts").ariaBusy = String(question !== null && !result);
  setValue(field("dedup"), state.dedup);
  setValue(field("symmetry"), state.symmetry);
  drawProblem("counts-problem", result?.problem);
  drawContinue("continue-counts", question, stats?.complete === false);
  byId("table-frame").hidden = !stats;
  setChildren("layers", layers, () => layers.map((layer) => layerRow(layer, deepest)));
  if (!stats) return setText("total", waitingText(question));

  const all = bruteForceCount(deepest);
  const total = fill(words().total, { states: grouped(stats.total_states), all });
  const lesson = state.dedup === "none" ? words().treeLesson : words().dagLesson;
  const upTo = fill(words().upTo, { depth: deepest });
  setText(
    "total",
    stats.complete ? `${total} ${lesson}` : `${whyStopped(stats.stopped)} ${upTo} ${total}`,
  );
}

/**
 * Writes how many boards a brute force visits in `moves` moves, which is 1 + 4 + ... + 4^moves.
 * @param {number} moves
 */
function bruteForceCount(moves) {
  return moves <= MAX_DEPTH_IN_DIGITS ? grouped((4 ** (moves + 1) - 1) / 3) : `> 4^${moves}`;
}

/**
 * @param {{depth: number, states: number}} layer
 * @param {number} deepest
 */
function layerRow({ depth, states }, deepest) {
  // A bar's length is the base-4 logarithm of its count. The added 0.1 keeps the bar visible when
  // the count is 1, whose logarithm is 0.
  const length = (/** @type {number} */ log4) => log4 + 0.1;
  const bar = element("div", "bar", element("div", ""));
  bar.style.setProperty("--all", String(length(depth) / length(deepest)));
  bar.style.setProperty("--kept", String(length(Math.log2(states) / 2) / length(depth)));
  const sequences = depth <= MAX_DEPTH_IN_DIGITS ? grouped(4 ** depth) : `4^${depth}`;
  const cells = [String(depth), sequences, grouped(states), bar];
  return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
}

function wirePuzzle() {
  for (const name of /** @type {const} */ (["dedup", "symmetry"])) {
    byId(name).onchange = redrawing(() => {
      Object.assign(state, { [name]: field(name).value, path: "", task: null });
    });
  }
  onPress(byId("play-path"), () => {
    state.isPlaying = !state.isPlaying;
    if (state.isPlaying && stepIndex(state.step, pathLength()) === pathLength()) state.step = "0";
  });
}
