// These tests play the real game in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxes, json, overlap, press, text, texts, visit } from "./harness.js";
import {
  BROWSERS,
  PHONE,
  assertOnScreen,
  cell,
  cells,
  holdEngine,
  idle,
  open,
  paste,
  problems,
  releaseAll,
  reload,
  shownCells,
  untilText,
  value,
} from "./playground.js";

/** Checks the value that is shown against the command's value for the board that is shown. */
async function assertValue(page, ...args) {
  await idle(page);
  const odds = json(JSON.stringify(await cells(page)), "odds", ...args);
  assert.equal(await text(page, "#value"), odds.value.toFixed(4));
}

for (const browser of BROWSERS) {
  test(`${browser}: a small game has exact odds, and then a pasted 4x4 position gets advice`, async () => {
    const page = await open({ browser, hash: "#mode=game&board=2,0/0,2" });
    await page.click("#new-2x3");
    for (let turns = 1; turns <= 3; turns++) {
      await assertValue(page, "-k", "all");
      await page.click("#best-move");
      assert.match(await text(page, "#score"), new RegExp(`${turns} move`));
    }
    await paste(page, "2 4 8 16\n4 8 16 32\n0 2 4 8\n0 0 2 4");
    await assertValue(page);
    assert.match(await text(page, "#advice"), /^Best move/);
    assert.deepEqual(await problems(page), []);
  });

  test(`${browser}: a game that is played elsewhere keeps its score and Undo, also after a reload`, async () => {
    const page = await open({ browser, hash: "#mode=game&board=2,2,0/4,4,0&k=2" });
    await idle(page);
    await holdEngine(page);
    await page.click("#places-tiles");
    // The second move is ignored, because the new tile has not been placed.
    await press(page, "LR");
    assert.deepEqual([await shownCells(page), await text(page, "#value")], ["4,0,0/8,0,0", ""]);
    await page.click("#tile-choice button:last-child");
    await page.click(cell(2));
    await press(page, "L");
    await page.click(cell(5));
    await releaseAll(page);
    await assertValue(page, "-k", 2);
    await reload(page);
    for (const [board, score] of [
      ["8,0,0/8,0,2", "Score 20 · 2 moves"],
      ["8,0,0/8,0,0", "Score 20 · 2 moves"],
      ["4,0,4/8,0,0", "Score 12 · 1 move"],
      ["4,0,0/8,0,0", "Score 12 · 1 move"],
      ["2,2,0/4,4,0", "Score 0 · 0 moves"],
    ]) {
      assert.deepEqual([await shownCells(page), await text(page, "#score")], [board, score]);
      await page.click("#undo");
    }
  });
}

test("a game leaves the puzzle's moves alone", async () => {
  const page = await open();
  await page.click("#to-game");
  await page.click("#new-4x4");
  await page.click("#to-puzzle");
  const board = "4\n2 2 4 8\n0 4 4 16\n2 0 8 32\n2 4 0 64";
  const { max_tile } = json(board, "solve");
  assert.notEqual(json(board, "solve", "-k", 4).max_tile, max_tile);
  await paste(page, `${board}\n=> ${max_tile}`);
  await untilText(page, "#verdict", "is right.");
  assert.equal(await value(page, "#k"), "5");
});

test("the end of a game is announced with the score, and no button stays lit", async () => {
  // Moving left makes 16, 32 in the first row, and either new tile then ends the game.
  const page = await open({ hash: "#mode=game&board=8,8,32/64,128,256" });
  await idle(page);
  await press(page, "L");
  await idle(page);
  assert.match(
    await page.$eval("#game-over", (it) => it.innerText),
    /Game over\s+Your score is 16/,
  );
  await assertOnScreen(page, "#game-over");
  assert.ok(!overlap(...(await boxes(page, "#cells, #game-over"))), "the board is covered");
  assert.deepEqual(
    await texts(page, '#options .best, :is(#options *, #best-move)[aria-disabled="false"]'),
    [],
  );
  await page.click("#play-again");
  assert.equal((await cells(page)).flat().filter(Boolean).length, 2);
});

test("a board that the real game refuses has no lit move, and can be read as exponents", async () => {
  const page = await open({ hash: "#mode=game&board=1,2/0,0&k=1" });
  await idle(page);
  assert.deepEqual(await texts(page, '#options [aria-disabled="false"]'), []);
  await page.click("#odds-problem button");
  assert.equal(await shownCells(page), "2,4/0,0");
  await assertValue(page, "-k", 1);
});

test("the advice names ties, and says whether more moves could reach the goal", async () => {
  const page = await open({ hash: "#mode=game&k=0" });
  const buttons = await boxes(page, "#options button, #best-move");
  for (const [question, advice] of [
    ["board=2,2/4,8&k=1", /^Best move: left or right\./],
    ["board=2,2,0/4,8,0&k=2&goal=32", /within 2 moves\. More moves may bring it in reach/],
    ["board=2,2/4,8&k=2&goal=2048", /however far you look/],
    ["board=8,0/0,0&goal=8", /reached the goal/],
    ["board=2,2/4,8&k=0", /at least one move ahead/],
    ["board=0,0/0,0", /The board is empty/],
  ]) {
    await visit(page, `mode=game&${question}`);
    await idle(page);
    assert.match(await text(page, "#advice"), advice);
    assert.deepEqual(await boxes(page, "#options button, #best-move"), buttons, question);
  }
});

test("a phone shows the board and the odds together; a tap edits and only a swipe plays", async () => {
  const page = await open({ ...PHONE, hash: "#mode=game&k=2" });
  await idle(page);
  await assertOnScreen(page, "#cells, #options button, #advice, #best-move, #undo");
  const [{ x, y }] = await boxes(page, "#cells");
  const finger = await page.touchscreen.touchStart(x + 200, y + 60);
  await finger.move(x + 60, y + 60);
  await finger.end();
  await untilText(page, "#score", "Score 4 · 1 move");
  await page.tap(cell(12));
  await page.keyboard.type("512");
  assert.deepEqual(
    [(await cells(page))[3][0], await text(page, "#score")],
    [512, "Score 4 · 1 move"],
  );

  // Two fingers zoom the page and make no move. This check comes last, because the zoom would shift
  // any later touch.
  const before = await shownCells(page);
  const fingers = [
    await page.touchscreen.touchStart(x + 120, y + 60),
    await page.touchscreen.touchStart(x + 200, y + 60),
  ];
  await fingers[0].move(x + 20, y + 60);
  for (const finger of fingers) await finger.end();
  assert.equal(await shownCells(page), before);
});
