// Draws the whole page from the state, and starts the page.

/** How long each board of the answer's path is shown during playback. */
const PATH_STEP_MS = 700;
/** How long the button says that the link was copied. */
const COPIED_MS = 2000;

/** @type {Searches} */
let searches;
/** The timer of the playback's next step, or 0. */
let playbackTimer = 0;

/** The result of the download or the new board that the user asked for, if it has arrived. */
const taskResult = () => searches.resultOf(state.task?.question ?? null);

/** Every change of the state and every result from the engine ends here. */
function draw() {
  const reading = readState();
  const questions = [
    state.task?.question,
    ...Object.values(puzzleQuestions(reading)),
    oddsQuestion(reading),
  ];
  searches.want(questions.flatMap((question) => question ?? []));

  drawFrame();
  drawEditor(reading);
  drawPuzzle(reading);
  drawGraph(reading);
  drawGame(reading);
  drawProgress();
  schedulePlayback();
  saveSoon();
}

/** Draws what all screens share: the language, the theme and the tabs. */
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
  playbackTimer ||= setTimeout(() => {
    playbackTimer = 0;
    advancePath();
    draw();
  }, PATH_STEP_MS);
}

/** Saves a finished download, or takes a finished random board. A failed task stays, to be shown. */
function finishTask() {
  const value = taskResult()?.value;
  if (!value) return;
  if (state.task?.fileName) saveFile(value, state.task.fileName);
  else setPosition(newPosition({ words: wordsOf(value) }));
  state.task = null;
}

/** Stop and Escape end the playback and the engine's work. */
function stopWork() {
  state.isPlaying = false;
  searches.stop();
  // A part of a download is of no use.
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
    // Two quick changes of the address give two events, and the first already reads the second address.
    if (location.hash !== knownHash) redrawing(followAddress)(location.hash);
  });
  addEventListener("pagehide", save);
}

/** @param {WebAssembly.Module} module */
function start(module) {
  searches = new Searches(module, { onResult: redrawing(finishTask), onProgress: drawProgress });
  restore();
  for (const wire of [wireFrame, wireEditor, wirePuzzle, wireGraph, wireGame]) wire();
  draw();
}

/** @param {unknown} error */
function showFailureToStart(error) {
  setText("failure", fill(words().cannotStart, { message: String(error) }));
}

Promise.resolve().then(loadEngine).then(start).catch(showFailureToStart);
