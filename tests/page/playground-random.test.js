// This test performs random actions in the playground while the engine's replies are delayed. After
// each action, every result on the page must equal the command's result for the board on the page.
// Set the environment variable SEED to get a different sequence of actions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, parseBoard, press, visit } from "./harness.js";
import {
  BROWSERS,
  cell,
  cellWords,
  expectedAnswer,
  holdEngine,
  idle,
  open,
  paste,
  releaseAll,
  releaseOne,
  retype,
} from "./playground.js";

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS_PER_BROWSER = 60;
const TILES = [0, 0, 2, 2, 4, 4, 8, 16, 32];

/** Returns a function that picks one of its choices, using a linear congruential generator. */
function seededPicker(seed) {
  let number = seed;
  return (choices) => {
    number = (Math.imul(number, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((number / 2 ** 32) * choices.length)];
  };
}

/**
 * Returns the actions that the test chooses from. Each action is a function that does one thing a
 * user might do.
 */
function actionsOn(page, pick) {
  const randomBoard = () => {
    const side = { length: pick([2, 3]) };
    return Array.from(side, () => Array.from(side, () => pick(TILES)));
  };
  const asText = (board) => `${board.length}\n${board.map((row) => row.join(" ")).join("\n")}`;
  const isGame = () => page.evaluate(() => document.body.dataset.mode === "game");
  return {
    async paste() {
      const board = randomBoard();
      await paste(page, asText(board));
      assert.deepEqual(
        (await cellWords(page)).map((row) => row.map(Number)),
        board,
      );
    },
    pasteBadCell: () => paste(page, asText(randomBoard()).replace(/\d+$/, "l6")),
    pasteRagged: () => paste(page, "3\n2 2 2\n4 4\n8 8 8"),
    async type() {
      const [index, word] = [pick([0, 1, 2, 3]), pick(["2", "32", "128", "3", ""])];
      if (await page.$("#cells :disabled")) return;
      await retype(page, cell(index), word);
      assert.equal((await cellWords(page)).flat()[index], word);
    },
    moves: async () =>
      retype(page, (await isGame()) ? "#lookahead" : "#k", pick(["1", "2", "3", "x"])),
    size: () => page.select(pick(["#rows", "#cols"]), pick(["2", "3"])),
    async link() {
      const hash = `board=${randomBoard().join("/")}&k=${pick([2, 4])}&mode=${pick(["puzzle", "game"])}`;
      await visit(page, hash);
    },
    async playOrMerge() {
      if (!(await isGame())) return page.select("#dedup", pick(["none", "depth", "global"]));
      await page.focus("#best-move");
      await press(page, pick(["U", "D", "L", "R"]));
    },
    undo: () => page.click("#undo"),
    language: () => page.click("#language"),
    tab: () => page.click(pick(["#to-puzzle", "#to-game"])),
    escape: () => page.keyboard.press("Escape"),
  };
}

/**
 * Reads the board, the settings and every result from the page in a single step, so that no reply
 * from the engine can arrive in between.
 */
const snapshot = (page) =>
  page.evaluate(() => {
    const find = (selector) => document.querySelector(selector);
    const isGame = document.body.dataset.mode === "game";
    const words = [...document.querySelectorAll("#cells input")].map((input) => input.value);
    const cols = Number(find("#cols").value);
    const viewerData = find("iframe")?.srcdoc.match(/id="data"[^>]*>(.*?)<\/script>/s)[1];
    return {
      isGame,
      hasBoard: !find("#cells :disabled"),
      board: Array.from({ length: words.length / cols }, () => words.splice(0, cols).map(Number)),
      moves: find(isGame ? "#lookahead" : "#k").value,
      dedup: find("#dedup").value,
      answer: { ...find("#answer").dataset },
      tile: find("#tile").textContent,
      stepBoard: find("#step-board").ariaLabel,
      counts: [...document.querySelectorAll("#layers td:nth-child(3)")].map((it) => it.textContent),
      viewer: viewerData && JSON.parse(viewerData),
      value: find("#value").textContent,
      isPartial: find(".continue:not([hidden])") !== null,
    };
  });

/**
 * Compares the results that the page showed with the command's results. Returns whether there was
 * any result to compare.
 */
function check(shown, isIdle) {
  const { board, moves, dedup } = shown;
  const isValid =
    shown.hasBoard &&
    moves !== "x" &&
    board.flat().every((tile) => tile === 0 || Number.isInteger(Math.log2(tile)));
  const hasPuzzleResult = Boolean(
    shown.tile || shown.counts.length || shown.viewer || shown.answer.maxTile,
  );
  assert.ok(!hasPuzzleResult || (isValid && !shown.isGame), "a puzzle result without a puzzle");
  assert.ok(!shown.value || (isValid && shown.isGame), "odds without a game");
  if (isIdle && isValid && !shown.isGame) assert.ok(shown.tile && shown.counts.length, "no answer");
  if (shown.isPartial) return false;

  const text = JSON.stringify(board);
  if (shown.value) assert.equal(shown.value, json(text, "odds", "-k", moves).value.toFixed(4));
  if (!hasPuzzleResult) return Boolean(shown.value);

  const solution = json(text, "solve", "-k", moves);
  const counts = json(text, "stats", "-k", moves, "--dedup", dedup).layers.map(
    ({ states }) => states,
  );
  assert.deepEqual([shown.tile, shown.answer.path], [String(solution.max_tile), solution.path]);
  assert.deepEqual(parseBoard(shown.stepBoard), solution.boards.at(-1));
  if (shown.counts.length > 0) {
    assert.deepEqual(shown.counts.map(Number), counts);
    assert.equal(shown.answer.totalStates, expectedAnswer(board, moves, dedup).totalStates);
  }
  if (shown.viewer) {
    const { states, tiles } = shown.viewer;
    const start = [...states[0][1]].map((letter) => Number(tiles[letter.charCodeAt(0) - 65].label));
    assert.deepEqual([start, shown.viewer.counts], [board.flat(), counts]);
  }
  return true;
}

for (const [index, browser] of BROWSERS.entries()) {
  test(`${browser}: after any action, the results shown are those of the board shown`, async () => {
    const page = await open({ browser, hash: "#mode=game&board=2,2/4,0&k=2" });
    await visit(page, "board=2,2/4,0&k=3");
    const pick = seededPicker(SEED * BROWSERS.length + index);
    const actions = actionsOn(page, pick);
    const done = [];
    let resultsChecked = 0;
    await holdEngine(page);
    try {
      while (done.length < ACTIONS_PER_BROWSER) {
        done.push(pick([...Object.keys(actions), "paste", "link"]));
        await actions[done.at(-1)]();
        resultsChecked += check(await snapshot(page), false);
        const engine = pick(["stays silent", "replies once", "catches up"]);
        if (engine === "replies once") await releaseOne(page);
        if (engine === "catches up") {
          await releaseAll(page);
          await idle(page);
          resultsChecked += check(await snapshot(page), true);
          await holdEngine(page);
        }
      }
    } catch (error) {
      throw new Error(`seed ${SEED} failed after: ${done.join(", ")}`, { cause: error });
    }
    assert.ok(resultsChecked >= 3, `only ${resultsChecked} results were shown`);
  });
}
