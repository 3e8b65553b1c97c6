// This file draws the Search tab, which shows a depth-first search of the puzzle call by call. The
// engine runs the search and draws its calls as an SVG tree. The slider then reveals that tree one
// call at a time.

/**
 * One call of the search's recursive function, as ../src/trace.rs describes it.
 * @typedef {object} Call
 * @property {Board} board
 * @property {number} depth
 * @property {number | null} parent The number of the call that made this call, or null for call 0.
 * @property {string | null} direction The letter of the move that leads from the parent's board to
 *   this board.
 * @property {number} best The largest tile that the search has found up to and including this call.
 * @property {"expanded" | "leaf" | "hit" | "cut"} outcome
 * @property {number} [same_as] For a hit, the number of the earlier call that had the same state.
 * @property {boolean} [is_transformed] For a hit, whether the earlier call's board is a rotation or
 *   reflection of this board.
 * @property {number} [bound] For a cut, the largest tile that the board could possibly reach.
 */

/** The techniques that have a switch. `slidegraph trace --compare` uses the same names. */
const TECHNIQUES = ["skip_idle", "table", "symmetry", "doubling_bound", "mass_bound"];
/** A playback of the whole search should last about this many milliseconds. */
const SEARCH_PLAYBACK_MS = 40_000;
/** Each call is shown for at least this many milliseconds, however many calls there are. */
const MIN_CALL_MS = 40;
/**
 * A wide picture shrinks to fit its box, but not below this fraction of its size. A smaller picture
 * would be unreadable.
 */
const MIN_PICTURE_SCALE = 0.75;

/**
 * The result that the picture was made from. The picture is replaced only when this result changes.
 * @type {Result | undefined}
 */
let pictureResult;
/**
 * For each call, the SVG elements that the call adds to the picture.
 * @type {Element[][]}
 */
let elementsOfCall = [];
/** The number of the call that the picture currently marks, or -1 for a new picture. */
let markedCall = -1;

/** @param {string} technique */
const techniqueSwitch = (technique) => field(`use-${technique}`);

/** @param {string} technique */
const isSwitchedOn = (technique) => !state.without.split(",").includes(technique);

/**
 * Returns the bound that the search uses. The mass bound is never larger than the doubling bound,
 * so it makes the doubling bound unnecessary.
 */
function chosenBound() {
  if (isSwitchedOn("mass_bound")) return "mass";
  return isSwitchedOn("doubling_bound") ? "doubling" : "none";
}

/**
 * @param {Reading} reading
 * @returns {Question | null}
 */
function traceQuestion(reading) {
  if (state.mode !== "search" || !isAskable(reading)) return null;
  return {
    ask: "trace",
    board: reading.board,
    moves: reading.moves.value,
    idle: !isSwitchedOn("skip_idle"),
    dedup: isSwitchedOn("table") ? "depth" : "none",
    symmetry: isSwitchedOn("symmetry") ? "full" : "none",
    prune: chosenBound(),
    theme: currentTheme(),
  };
}

/** Returns the number of the last call in the picture, or 0 while there is no picture. */
const lastCall = () => Math.max(elementsOfCall.length - 1, 0);

/** Returns how long each call is shown during playback, in milliseconds. */
const callDuration = () =>
  Math.min(Math.max(SEARCH_PLAYBACK_MS / (lastCall() + 1), MIN_CALL_MS), PATH_STEP_MS);

/** @param {Reading} reading */
function drawTrace(reading) {
  const question = traceQuestion(reading);
  const result = searches.resultOf(question);
  /** @type {{summary: any, calls: Call[]} | undefined} */
  const trace = result?.value;
  for (const technique of TECHNIQUES) techniqueSwitch(technique).checked = isSwitchedOn(technique);
  // Symmetry is a way of looking boards up in the table, so it has no effect without the table.
  techniqueSwitch("symmetry").disabled = !isSwitchedOn("table");

  byId("techniques").ariaBusy = String(question !== null && !result);
  drawProblem("trace-problem", result?.problem);
  drawContinue("continue-trace", question, trace?.summary.complete === false);
  const atLeast = trace?.summary.complete ? "" : "≥ ";
  setText("calls", trace ? atLeast + grouped(trace.summary.calls) : "");
  setText("calls-claim", trace ? describeTotals(trace.summary) : waitingText(question));

  drawTracePicture(result);
  byId("stepper").hidden = !trace;
  if (!trace) return;
  const number = stepIndex(state.call, lastCall());
  const call = trace.calls[number];
  field("call").max = String(lastCall());
  setValue(field("call"), String(number));
  setText("play-search", state.isPlaying ? words().pause : words().playSearch);
  setEnabled(byId("previous-call"), number > 0);
  setEnabled(byId("next-call"), number < lastCall());
  drawBoard("call-board", call.board);
  setText("call-name", nameCall(call, number));
  setText("call-outcome", describeOutcome(call, trace.summary.moves));
  const isTrimmed = trace.calls.length < trace.summary.calls;
  setText(
    "trimmed",
    isTrimmed ? fill(words().firstCalls, { count: grouped(trace.calls.length) }) : "",
  );
  revealCalls(number);
}

/** @param {any} summary The library's `TraceSummary`. */
function describeTotals({ complete, stopped, calls, max_tile, moves, hits, cuts }) {
  const counts = fill(words().hitsAndCuts, { hits: grouped(hits), cuts: grouped(cuts) });
  if (!complete) return `${words().callsSoFar} ${whyStopped(stopped)} ${counts}`;
  const facts = { calls, tile: max_tile, all: bruteForceCount(moves) };
  return `${fill(words().callsFind, facts)} ${counts}`;
}

/**
 * Returns a sentence that gives the number of a call, its caller and its move.
 * @param {Call} call
 * @param {number} number
 */
function nameCall({ parent, direction, best }, number) {
  if (parent === null) return fill(words().firstCall, { best });
  const move = words().moves[LETTERS.indexOf(direction ?? "")];
  return fill(words().laterCall, { number, parent, move, best });
}

/**
 * @param {Call} call
 * @param {number} allowedMoves
 */
function describeOutcome(
  { outcome, depth, best, bound = 0, same_as = 0, is_transformed },
  allowedMoves,
) {
  const message = is_transformed ? words().transformedHit : words().outcomes[outcome];
  return fill(message, { left: allowedMoves - depth, best, bound, earlier: same_as });
}

/**
 * Puts the SVG of a new result into the page, and sorts its elements by the call that adds them.
 * @param {Result | undefined} result
 */
function drawTracePicture(result) {
  if (result === pictureResult) return;
  pictureResult = result;
  elementsOfCall = [];
  markedCall = -1;
  byId("trace-picture").replaceChildren();
  byId("trace-picture").scrollTo(0, 0);
  if (!result?.value) return;

  const svg = new DOMParser().parseFromString(
    result.value.picture,
    "image/svg+xml",
  ).documentElement;
  // The title would appear as an English tooltip over the whole picture.
  svg.querySelector("title")?.remove();
  svg.ariaLabel = words().tracePicture;
  svg.style.minWidth = `${Number(svg.getAttribute("width")) * MIN_PICTURE_SCALE}px`;
  // The library gives the class `call-7` to each node and edge that call 7 adds to the picture.
  for (const part of svg.querySelectorAll('[class*="call-"]')) {
    const number = Number(part.getAttribute("class")?.match(/call-(\d+)/)?.[1]);
    (elementsOfCall[number] ??= []).push(part);
  }
  byId("trace-picture").append(svg);
}

/**
 * Shows the calls up to and including call `number`, hides the later calls, and scrolls the picture
 * to that call.
 * @param {number} number
 */
function revealCalls(number) {
  if (number === markedCall) return;
  markedCall = number;
  for (const [call, parts] of elementsOfCall.entries()) {
    for (const part of parts) {
      part.classList.toggle("later", call > number);
      part.classList.toggle("current", call === number);
    }
  }
  // Until the user steps through the search, scroll to the first call and not to the last one.
  const target = state.call === "" ? 0 : number;
  scrollWithin(byId("trace-picture"), byId(`n${target}`));
}

/**
 * Scrolls `box` so that `node` is in its middle, unless `node` is already fully visible. Unlike
 * `scrollIntoView`, this function never scrolls the page itself, which would move the slider away
 * from the user's finger.
 * @param {Element} box
 * @param {Element} node
 */
function scrollWithin(box, node) {
  const outer = box.getBoundingClientRect();
  const inner = node.getBoundingClientRect();
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}

/** Shows the next call. The playback ends at the last call in the picture. */
function advanceSearch() {
  // While the engine redraws the picture in another theme, the playback waits.
  if (elementsOfCall.length === 0) return;
  const next = Math.min(stepIndex(state.call, lastCall()) + 1, lastCall());
  Object.assign(state, { call: String(next), isPlaying: next < lastCall() });
}

/** @param {number} number */
function chooseCall(number) {
  Object.assign(state, { call: String(number), isPlaying: false });
}

/** Stores in `state` which switches the user has turned off. */
function readSwitches() {
  const switchedOff = TECHNIQUES.filter((technique) => !techniqueSwitch(technique).checked);
  Object.assign(state, { without: switchedOff.join(","), call: "", isPlaying: false });
}

function wireTrace() {
  for (const technique of TECHNIQUES) techniqueSwitch(technique).onchange = redrawing(readSwitches);
  byId("call").oninput = redrawing(() => chooseCall(Number(field("call").value)));
  onPress(byId("previous-call"), () => chooseCall(markedCall - 1));
  onPress(byId("next-call"), () => chooseCall(markedCall + 1));
  onPress(byId("play-search"), () => {
    state.isPlaying = !state.isPlaying;
    if (state.isPlaying && markedCall === lastCall()) state.call = "0";
  });
}
