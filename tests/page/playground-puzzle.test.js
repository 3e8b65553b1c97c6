// These tests compare the playground's answers, counts, viewer and downloads with the command's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LARGE, SMALL, json, parseBoard, slidegraph, text, texts, visit } from "./harness.js";
import {
  BROWSERS,
  PHONE,
  answer,
  assertOnScreen,
  copyLink,
  download,
  expectedAnswer,
  holdEngine,
  idle,
  inAddress,
  open,
  problems,
  releaseAll,
  reload,
  retype,
  until,
  untilText,
  viewer,
} from "./playground.js";

const countsShown = async (page) =>
  (await texts(page, "#layers td:nth-child(3)")).map((count) => Number(count.replaceAll(",", "")));
const countsOf = (board, ...args) =>
  json(board, "stats", ...args).layers.map(({ states }) => states);
const stepBoard = async (page) =>
  parseBoard(await page.$eval("#step-board", (grid) => grid.ariaLabel));

for (const browser of BROWSERS) {
  test(`${browser}: answers and files equal the command's`, async () => {
    const page = await open({ browser });
    for (const [seed, size, k, dedup] of [
      [1, "3", "all", "depth"],
      [2, "3x5", 6, "global"],
      [3, "20", 3, "depth"],
      [4, "2x2", 3, "none"],
    ]) {
      const board = slidegraph("", "gen", "--size", size, "--seed", seed, "--family", "dense");
      await visit(page, `board=${inAddress(board)}&k=${k}&dedup=${dedup}`);
      const rows = json(board, "solve", "-k", 0).boards[0];
      assert.deepEqual(await answer(page), expectedAnswer(rows, k, dedup));
      for (const format of ["json", "svg", "dot"]) {
        const expected = slidegraph(board, "export", "-k", k, "--dedup", dedup, "--format", format);
        const { content } = await download(page, `#${format}`);
        assert.ok(content === String(expected), `${format} of ${size}`);
      }
    }
  });

  test(`${browser}: Escape during a solve shows this board's finished depths`, async () => {
    const page = await open({ browser });
    await answer(page);
    await holdEngine(page);
    await visit(page, `board=${inAddress(LARGE)}&k=25`);
    assert.deepEqual([await countsShown(page), await page.$("iframe")], [[], null]);
    await page.keyboard.press("Escape");
    await releaseAll(page);
    await idle(page);
    assert.match(await text(page, "#total"), /^Stopped/);
    const counts = (await countsShown(page)).slice(0, 7);
    assert.deepEqual(counts, countsOf(LARGE, "-k", counts.length - 1));
    assert.equal((await stepBoard(page)).length, 20);
    assert.equal(await page.$("#answer[data-total-states]"), null);
  });
}

test("Stop during a count keeps its finished depths, and Continue counts again", async () => {
  const page = await open({ hash: `#board=${inAddress(LARGE)}&k=2` });
  await answer(page);
  // No move can beat the one huge tile, so this board is solved at once. Counting its states for 40
  // moves would take minutes, so the test has time to press Stop.
  const board = Array.from({ length: 12 }, (_, row) =>
    Array.from({ length: 12 }, (_, col) => 2 ** (1 + ((row * row + col * 7 + row * col) % 5))),
  );
  board[0][0] = 2 ** 30;
  await visit(page, `board=${board.join("/")}&k=40`);
  await until(page, () => document.querySelector("#answer").dataset.maxTile);
  await untilText(page, "#progress", "Layer");
  await (await page.waitForSelector("#stop", { visible: true })).click();
  const counts = await countsShown(page);
  assert.ok(counts.length > 1);
  assert.deepEqual(
    counts.slice(0, 8),
    countsOf(JSON.stringify(board), "-k", Math.min(counts.length - 1, 7)),
  );
  await page.click("#continue-counts");
  assert.deepEqual([await countsShown(page), await text(page, "#total")], [[], "Working…"]);
});

test("the link holds the step of the answer's path, and the path played in the viewer", async () => {
  const { boards } = json(SMALL, "solve");
  const page = await open({ hash: `#board=${inAddress(SMALL)}&path=L` });
  const frame = await viewer(page);
  assert.deepEqual(await stepBoard(page), boards.at(-1));
  assert.match(await text(frame, "#state"), /1 played/);
  await frame.focus("#board");
  await page.keyboard.press("ArrowUp");
  await until(page, () => location.hash.includes("path=LU"));
  for (const step of [0, 2]) {
    await page.click(`#steps button:nth-child(${step + 1})`);
    const other = await open({ hash: await copyLink(page) });
    await answer(other);
    assert.deepEqual(await stepBoard(other), boards[step]);
    await page.bringToFront();
  }
  await page.click("#play-path");
  await until(page, (last) => location.hash.includes(`step=${last}`), boards.length - 1);
  assert.deepEqual(
    [await stepBoard(page), await text(page, "#play-path")],
    [boards.at(-1), "Play the path"],
  );
});

test("the tree and the DAG are the README's pictures, and each file's name says what it shows", async () => {
  const page = await open({ hash: `#board=${inAddress(SMALL)}` });
  for (const [button, name, dedup] of [
    ["#tree-dots", "2048-4x4-5-moves-tree-dots.svg", "none"],
    ["#dag-dots", "2048-4x4-5-moves-dag-dots.svg", "depth"],
  ]) {
    const args = ["--nodes", "dots", "--dedup", dedup, "--format", "svg"];
    assert.deepEqual(await download(page, button), {
      name,
      content: String(slidegraph(SMALL, "export", ...args)),
    });
  }
  await retype(page, "#k", "1");
  const { name, content } = await download(page, "#json");
  assert.equal(name, "2048-4x4-1-move-dag-all-states.json");
  assert.deepEqual(JSON.parse(content), json(SMALL, "export", "-k", 1));
});

test("a failed download is reported beside its button", async () => {
  const page = await open({ ...PHONE, hash: "#board=2,2/4,0&k=all" });
  await idle(page);
  await page.click("#tree-dots");
  await untilText(page, "#download-problem", "never ends");
  await assertOnScreen(page, "#download-problem");
});

test("the viewer closes its dialog, numbers states as the download does, and names no flag", async () => {
  const page = await open({ hash: `#board=${inAddress(LARGE)}&k=7` });
  const { graph } = json(LARGE, "export", "-k", 7, "--no-boards");
  await visit(page, `board=${inAddress(LARGE)}&k=7&path=${graph.path}`);
  const frame = await viewer(page);
  assert.match(await text(frame, "#overview-title"), /^3000 of/);
  await untilText(frame, "#state", `State ${graph.path_nodes.at(-1)} `);
  const isOpen = () => frame.$eval("dialog", (dialog) => dialog.open);
  await frame.focus("#enlarge");
  await page.keyboard.press("Enter");
  assert.equal(await isOpen(), true);
  await frame.focus("#close");
  await page.keyboard.press("Enter");
  assert.equal(await isOpen(), false);

  await visit(page, "board=2,2/4,0&k=1&path=LU");
  assert.match(await text(await viewer(page), "#note"), /The limit is 1 move\..*raise Moves above/);
  assert.match(await text(page, "#claim"), /within 1 move\./);
  await visit(page, "board=2,2/4,0&k=0");
  await untilText(page, "#total", "1 state,");
});

test("a panic is reported as a bug and an abort as a lack of memory, and the page goes on", async () => {
  for (const [crash, message] of [
    ['notePanic("index out of bounds");', /a bug in slidegraph.*index out of bounds/],
    ["", /more memory/],
  ]) {
    const page = await open({ hash: "#k=x" });
    // The worker's engine is replaced by one that crashes on the question with 3 moves.
    await page.evaluate((crash) => {
      const fault = `;const realAsk = wasm_bindgen.ask; wasm_bindgen.ask = (question, isHurried) => {
        if (JSON.parse(question).moves !== 3) return realAsk(question, isHurried);
        ${crash} throw new WebAssembly.RuntimeError("unreachable");
      };`;
      const code = ["#shared", "#worker"].map(
        (script) => document.querySelector(script).textContent,
      );
      const address = URL.createObjectURL(new Blob([...code, fault]));
      window.Worker = new Proxy(Worker, { construct: (RealWorker) => new RealWorker(address) });
    }, crash);
    await visit(page, "board=2,2/4,0&k=3");
    await idle(page);
    assert.match((await problems(page))[0], message);
    await visit(page, "board=2,2/4,0&k=5");
    assert.equal((await answer(page)).path, "LU");
  }
});

test("a phone shows everything in Korean and in the dark, also after a reload", async () => {
  const page = await open(PHONE);
  await page.click("#language");
  await page.click("#theme");
  await reload(page);
  const look = () => [document.documentElement.lang, document.documentElement.dataset.theme];
  assert.deepEqual(await page.evaluate(look), ["ko", "dark"]);
  assert.deepEqual(await (await viewer(page)).evaluate(look), ["ko", "dark"]);
  assert.match(await text(page, "#claim"), /가장 큰 블록/);
  assert.equal(await page.$eval("#claim", (it) => getComputedStyle(it).wordBreak), "keep-all");
  for (const tab of await page.$$("#tabs button")) {
    await tab.click();
    await idle(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.size[0]);
    // The library draws the picture of a search, and the text inside a picture is always English.
    await page.$eval("#trace-picture", (picture) => (picture.hidden = true));
    assert.doesNotMatch(
      await page.$eval("main", (main) => main.innerText),
      /undefined|[a-z]{2} [a-z]{2}/,
    );
  }
});
