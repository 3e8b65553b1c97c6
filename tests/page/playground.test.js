// The playground, opened from a disk as a visitor would. PLAYGROUND is its file.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import {
  LARGE,
  boxes,
  json,
  openFile,
  parseBoard,
  slidegraph,
  text,
  texts,
  visit,
} from "./harness.js";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);
const address = (board) => json(board, "solve", "-k", 0).boards[0].join("/");
const until = (page, selector) => page.waitForSelector(selector, { timeout: PATIENCE_MS });
const answer = async (page) =>
  (await until(page, "#answer[data-total-states]")).evaluate((it) => ({ ...it.dataset }));
const part = (page, name) =>
  page.evaluate((name) => new URLSearchParams(location.hash.slice(1)).get(name), name);
const open = (options) => openFile(process.env.PLAYGROUND, options);
const paste = (page, text) =>
  page.$eval(
    "#text",
    (area, text) => {
      area.value = text;
      area.dispatchEvent(new Event("input"));
    },
    text,
  );
const untilText = (page, selector, words) =>
  page.waitForFunction(
    (selector, words) => document.querySelector(selector).textContent.includes(words),
    { timeout: PATIENCE_MS },
    selector,
    words,
  );

async function viewer(page) {
  await until(page, '#graph[aria-busy="false"]');
  const frame = await (await page.$("iframe")).contentFrame();
  await frame.waitForSelector("#moves button");
  return frame;
}

async function downloaded(page, click) {
  await page.evaluate(() => {
    window.saved = new Promise((done) => {
      const make = URL.createObjectURL;
      URL.createObjectURL = (blob) => (blob.size > 0 && done(blob.text()), make(blob));
    });
    HTMLAnchorElement.prototype.click = () => {};
  });
  await click();
  return page.evaluate(() => window.saved);
}

test("it is one small file", () => assert.ok(statSync(process.env.PLAYGROUND).size <= 1_500_000));

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: answers and files are the command's`, async () => {
    const page = await open({ browser });
    await answer(page);
    for (const [seed, size, k, dedup] of [
      [1, "4", "all", "depth"],
      [2, "3x5", 7, "global"],
      [3, "20", 4, "depth"],
      [4, "2x2", 3, "none"],
      [5, "7", 6, "depth"],
    ]) {
      const board = slidegraph("", "gen", "--size", size, "--seed", seed, "--family", "dense");
      await visit(page, `board=${address(board)}&k=${k}&dedup=${dedup}`);
      const { max_tile, path } = json(board, "solve", "-k", k);
      const { total_states } = json(board, "stats", "-k", k, "--dedup", dedup);
      assert.deepEqual(await answer(page), {
        maxTile: `${max_tile}`,
        path,
        totalStates: `${total_states}`,
      });
      await viewer(page);
      for (const format of ["json", "svg", "dot"]) {
        const expected = slidegraph(board, "export", "-k", k, "--dedup", dedup, "--format", format);
        const file = await downloaded(page, () => page.click(`#${format}`));
        assert.ok(file === String(expected), `${format} of ${size}`);
      }
    }
  });

  test(`${browser}: Stop keeps the layers that are finished`, async () => {
    const page = await open({ browser, hash: `#board=${address(LARGE)}&k=14&dedup=none` });
    await until(page, "#answer[data-max-tile]");
    await untilText(page, "#progress", "Layer 12");
    await page.click("#stop");
    await untilText(page, "#total", "Stopped.");
    const counts = await texts(page, "#layers td:nth-child(3)");
    const { layers } = json(LARGE, "stats", "-k", 11, "--dedup", "none");
    assert.deepEqual(
      counts.slice(0, 12),
      layers.map(({ states }) => states.toLocaleString("en-US")),
    );
    assert.equal(await page.$("#answer[data-total-states]"), null);
  });

  test(`${browser}: pasted text is read, checked, or refused at its line, and stays text`, async () => {
    const page = await open({ browser, hash: "#board=<img src=x>,2/4,0" });
    await until(page, "#error:not([hidden])");
    await paste(page, "2\n2 2\n4 0\n=> 4");
    await untilText(page, "#verdict", "4, is wrong. It is right for 0–1 moves");
    await paste(page, "3\n2 2 2\n4 5 4 # <img src=x>\n8 8 8");
    await untilText(page, "#error", "Line 3");
    assert.equal(await page.$("img"), null);
    await paste(page, "2 2\n4 8\n16 32");
    await untilText(page, "#error", "Line 1");
    await (await until(page, "#error:not([hidden]) button")).click();
    await page.waitForFunction(() => location.hash.includes("4,8/16,32"));
  });

  test(`${browser}: a whole game is solved, and played on with its exact odds`, async () => {
    const page = await open({ browser, hash: "#mode=game" });
    await page.click("#new-2x3");
    for (let moves = 0; moves < 4; moves++) {
      await untilText(page, "#score", `moves ${moves}`);
      await untilText(page, "#value-name", "to the end");
      await until(page, '#odds[aria-busy="false"]');
      const board = JSON.stringify(
        parseBoard(await page.$eval("#game-board", (it) => it.ariaLabel)),
      );
      assert.equal(await text(page, "#value"), json(board, "odds", "-k", "all").value.toFixed(4));
      await page.click("#best-move");
    }
  });
}

test("the game's buttons stay where they are, whatever the engine answers", async () => {
  const places = (page, selector) =>
    page.$$eval(selector, (all) => all.map((it) => [it.offsetLeft, it.offsetTop]));
  for (const size of [
    [1280, 800],
    [1050, 800],
    [360, 720],
  ]) {
    // A board that is refused leaves the page as empty as it is before the first answer.
    const page = await open({ size, hash: "#mode=game&board=3" });
    await until(page, "#error:not([hidden])");
    const newGames = await places(page, "#table button");
    for (const board of ["2,2,4,8/0,4,4,16/2,0,8,32/2,4,0,64", "2,0,0/0,2,0"]) {
      await visit(page, `mode=game&board=${board}`);
      await until(page, '#odds[aria-busy="false"]');
      assert.deepEqual(await places(page, "#table button"), newGames, `${board} at ${size}`);
    }
    const moves = await places(page, "#odds button");
    for (const rest of [
      "board=2,4,8/4,8,2",
      "board=2,0,0/0,2,0&k=all",
      "goal=8&board=8,0,0/0,0,0",
    ]) {
      await visit(page, `mode=game&${rest}`);
      await until(page, '#odds[aria-busy="false"]');
      assert.deepEqual(await places(page, "#odds button"), moves, `${rest} at ${size}`);
    }
  }
});

test("a download is of the question in hand, even before that is answered", async () => {
  const page = await open({ hash: "#board=2,2/4,0&k=5" });
  await viewer(page);
  const askAndClick = () =>
    page.$eval("#k", (moves) => {
      moves.value = "1";
      moves.dispatchEvent(new Event("change"));
      document.querySelector("#json").click();
    });
  const file = await downloaded(page, askAndClick);
  assert.deepEqual(JSON.parse(file), json("[[2,2],[4,0]]", "export", "-k", 1));
});

test("a download refuses a board as the page does", async () => {
  for (const board of ["0x10,2/4,0", "2,x/4,0", "3,2/4,0"]) {
    const page = await open({ hash: `#board=${board}` });
    await until(page, "#error:not([hidden])");
    const refusal = await text(page, "#error");
    await page.click("#json");
    await until(page, "#error:not([hidden])");
    assert.equal(await text(page, "#error"), refusal, board);
  }
});

test("running out of memory is a message, and the page goes on", async () => {
  const page = await open({ hash: `#board=${address(LARGE)}&k=15&dedup=none` });
  await untilText(page, "#total", "more memory");
  await visit(page, "board=2,2/4,0&k=5");
  assert.equal((await answer(page)).path, "LU");
});

test("the link holds the path that is walked, and an edited cell changes the question", async () => {
  const page = await open({ hash: "#board=2,2/4,0&k=5&path=L" });
  const frame = await viewer(page);
  assert.match(await text(frame, "#state"), /1 played/);
  await frame.focus("#board");
  await page.keyboard.press("ArrowUp");
  await page.waitForFunction(() => location.hash.includes("path=LU"));
  await page.type("#cells input:last-child", "8");
  await page.keyboard.press("Tab");
  await until(page, '#answer[data-max-tile="16"]');
  assert.equal(await part(page, "board"), "2,2/4,8");
});

test("a phone has all of it in Korean and in the dark, and two fingers play nothing", async () => {
  const page = await open({ size: [390, 720], touch: true, dark: true });
  await viewer(page);
  await page.click("#language");
  await untilText(page, "#claim", "가장 큰 블록");
  assert.deepEqual(
    await (
      await viewer(page)
    ).evaluate(() => [document.documentElement.lang, document.documentElement.dataset.theme]),
    ["ko", "dark"],
  );
  for (const mode of ["puzzle", "game"]) {
    await page.click(`#to-${mode}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
  await until(page, '#odds[aria-busy="false"]');
  const [{ x, y }] = await boxes(page, "#game-board");
  const before = await part(page, "board");
  const fingers = [
    await page.touchscreen.touchStart(x + 120, y + 60),
    await page.touchscreen.touchStart(x + 200, y + 60),
  ];
  await fingers[0].move(x + 20, y + 60);
  for (const finger of fingers) await finger.end();
  assert.equal(await page.$eval("#odds", (it) => it.ariaBusy), "false");
  assert.equal(await part(page, "board"), before);
  const finger = await page.touchscreen.touchStart(x + 200, y + 60);
  await finger.move(x + 60, y + 60);
  await finger.end();
  await untilText(page, "#score", "이동 1번");
});
