// This file starts the playground, and draws the whole page from the object `state` in state.js.

/** How long each board of the answer's path is shown during playback, in milliseconds. */
const PATH_STEP_MS = 700;
/** How long the Copy link button says "Copied", in milliseconds. */
const COPIED_MS = 2000;

/** @type {Searches} */
let searches;
/** The timer that will show the next step of a playback, or 0 if nothing is playing. */
let playbackTimer = 0;

/**
 * Returns the download or the random board that the user asked for, or undefined if the engine has
 * not made it yet.
 */
const taskResult = () => searches.resultOf(state.task?.question ?? null);

/**
 * Tells the engine which results the page needs, and redraws the page. This function is called
 * after every change to `state`, and whenever a result arrives.
 */
function draw() {
  const reading = readState();
  const questions = [
    state.task?.question,
    ...Object.values(puzzleQuestions(reading)),
    traceQuestion(reading),
    oddsQuestion(reading),
  ];
  searches.want(questions.flatMap((question) => question ?? []));

  drawFrame();
  drawEditor(reading);
  drawPuzzle(reading);
  drawGraph(reading);
  drawTrace(reading);
  drawGame(reading);
  drawProgress();
  schedulePlayback();
  saveSoon();
}

/** Applies the language and the theme, and draws the header. */
function drawFrame() {
  const root = document.documentElement;
  if (root.dataset.translated !== state.language) translate(words());
  root.lang = root.dataset.translated = state.language;
  root.dataset.theme = currentTheme();
  document.body.dataset.mode = state.mode;
  markChosen("tabs", SETTING_CHOICES.mode.indexOf(state.mode));
  setText("theme", currentTheme() === "dark" ? words().light : words().dark);
  setText("copy", state.hasCopied ? words().copied : words().copy);
}

function drawProgress() {
  byId("working").hidden = !searches.isBusy;
  const progress = searches.job?.endTimer ? null : searches.job?.progress;
  if (!progress) return setText("progress", words().working);
  const messages = /** @type {Record<string, string>} */ (words().progress);
  const message = messages[progress.stage] ?? messages.exploring;
  setText("progress", fill(message, { layer: progress.layer ?? 0, done: grouped(progress.done) }));
}

function schedulePlayback() {
  if (!state.isPlaying) {
    clearTimeout(playbackTimer);
    playbackTimer = 0;
    return;
  }
  const isSearch = state.mode === "search";
  const showNextStep = redrawing(() => {
    playbackTimer = 0;
    if (isSearch) advanceSearch();
    else advancePath();
  });
  playbackTimer ||= setTimeout(showNextStep, isSearch ? callDuration() : PATH_STEP_MS);
}

/**
 * If the engine has finished a download, this function saves the file. If the engine has finished a
 * random board, this function makes it the current board. A failed task stays in `state`, so that
 * the page can show its error.
 */
function finishTask() {
  const value = taskResult()?.value;
  if (!value) return;
  if (state.task?.fileName) saveFile(value, state.task.fileName);
  else setPosition(newPosition({ words: wordsOf(value) }));
  state.task = null;
}

/** Ends any playback and any search. The Stop button and the Escape key call this function. */
function stopWork() {
  state.isPlaying = false;
  searches.stop();
  // An unfinished download is cancelled, because an incomplete file would be useless.
  if (state.task?.fileName && !taskResult()) state.task = null;
}

async function copyLink() {
  const link = new URL(hashOfState(), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    prompt(words().copy, link);
    return;
  }
  const setCopied = redrawing((/** @type {boolean} */ hasCopied) => (state.hasCopied = hasCopied));
  setCopied(true);
  setTimeout(setCopied, COPIED_MS, false);
}

function wireFrame() {
  for (const mode of SETTING_CHOICES.mode) {
    onPress(byId(`to-${mode}`), () => Object.assign(state, { mode, task: null, isPlaying: false }));
  }
  onPress(byId("language"), () => {
    state.language = state.language === "ko" ? "en" : "ko";
    saveLook();
  });
  onPress(byId("theme"), () => {
    state.theme = currentTheme() === "dark" ? "light" : "dark";
    saveLook();
  });
  onPress(byId("stop"), stopWork);
  for (const button of document.querySelectorAll(".continue")) {
    onPress(/** @type {HTMLElement} */ (button), () => searches.resume());
  }
  byId("copy").onclick = copyLink;
  DARK_SCHEME.onchange = draw;
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") redrawing(stopWork)();
  });
  addEventListener("hashchange", () => {
    // If the address changes twice in quick succession, both events see the final address. The
    // comparison makes sure that the page follows that address only once.
    if (location.hash !== knownHash) redrawing(followAddress)(location.hash);
  });
  addEventListener("pagehide", save);
}

/** @param {WebAssembly.Module} module */
function start(module) {
  searches = new Searches(module, { onResult: redrawing(finishTask), onProgress: drawProgress });
  restore();
  for (const wire of [wireFrame, wireEditor, wirePuzzle, wireGraph, wireTrace, wireGame]) wire();
  draw();
}

/** @param {unknown} error */
function showFailureToStart(error) {
  setText("failure", fill(words().cannotStart, { message: String(error) }));
}

Promise.resolve().then(loadEngine).then(start).catch(showFailureToStart);
