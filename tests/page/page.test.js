// Drives the exported page in Chromium. SLIDEGRAPH is the command; CHROMIUM is the browser, if it
// is not `chromium` on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { chromium } from "playwright-core";

const SMALL = readFileSync("../../examples/boards/small.txt");
const LARGE = readFileSync("../../examples/boards/large.txt");
const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

const folder = mkdtempSync(join(tmpdir(), "slidegraph-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((dir) => join(dir, "chromium"))
      .find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
const problems = [];

afterEach(() => assert.deepEqual(problems.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const slidegraph = (input, ...args) =>
  execFileSync(process.env.SLIDEGRAPH, args, { input, stdio: "pipe", maxBuffer: 1 << 28 });
const json = (input, ...args) => JSON.parse(slidegraph(input, ...args, "--format", "json"));

async function open(board, args = [], { hash = "", ...options } = {}) {
  const url = pathToFileURL(join(folder, "graph.html")).href;
  slidegraph(board, "export", ...args, "-o", join(folder, "graph.html"));
  const page = await browser.newPage(options);
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url + hash);
  await page.waitForSelector("#moves span");
  return page;
}

const selected = async (page) => Number((await page.textContent("#state")).match(/State (\d+)/)[1]);
const shownBoard = async (page) =>
  (await page.getAttribute("#board", "aria-label"))
    .split(" / ")
    .map((row) => row.split(" ").map(Number));
const fragment = (page) => page.evaluate(() => location.hash.slice(1));
const picture = (page) =>
  page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return document.querySelector("canvas").toDataURL();
  });

function firstPath(graph, id) {
  const edge = graph.edges.find(({ target }) => target === id);
  return edge ? firstPath(graph, edge.source) + edge.move : "";
}

test("the page's rules agree with every exported edge", () => {
  const { slide, images } = runInNewContext(
    readFileSync("../../src/export/page/game.js", "utf8") + "; ({ slide, images })",
  );
  const transforms = [
    "identity",
    "flip_horizontal",
    "flip_vertical",
    "rotate_180",
    "transpose",
    "rotate_90",
    "rotate_270",
    "anti_transpose",
  ];
  for (const board of [SMALL, "[[2,2,4,0,8],[4,0,8,2,2]]"]) {
    const { graph, nodes, edges } = json(board, "export", "-k", "8");
    const ranks = (id) => nodes[id].board.flat().map((tile) => tile && Math.log2(tile) + 1);
    assert.ok(edges.length > 100);
    for (const { source, target, move, transform } of edges) {
      assert.deepEqual(
        [...images(graph, slide(graph, ranks(source), move).board)[transforms.indexOf(transform)]],
        ranks(target),
      );
    }
  }
});

test("a click shows a state's board, route, parents and prospects", async () => {
  const [page, graph] = [await open(SMALL), json(SMALL, "export")];
  const box = await page.locator("canvas").boundingBox();
  const seen = new Set();
  for (let i = 2; i < 18; i++) {
    await page.mouse.click(
      box.x + (box.width * i) / 20,
      box.y + box.height * (i % 2 ? 0.47 : 0.55),
    );
    const id = await selected(page);
    seen.add(id);
    assert.deepEqual(await shownBoard(page), graph.nodes[id].board);
    assert.equal(await fragment(page), firstPath(graph, id));
    assert.equal(
      await page.locator("#parents button").count(),
      graph.edges.filter(({ target }) => target === id).length,
    );
    const best = (move) =>
      graph.nodes[graph.edges.find((edge) => edge.source === id && edge.move === move)?.target]
        ?.best_tile ?? NaN;
    assert.deepEqual(
      (await page.locator("#moves span:last-child").allTextContents()).map(Number),
      Object.keys(KEYS).map(best),
    );
  }
  assert.ok(seen.size >= 6);
});

test("keys stay true to the real board across an edge with a transform", async () => {
  const [page, graph] = [await open(SMALL), json(SMALL, "export")];
  const turned = graph.edges.filter(
    ({ transform, target }) => transform !== "identity" && graph.nodes[target].depth < 5,
  );
  assert.ok(turned.length > 0);
  for (const edge of turned.slice(0, 4)) {
    const path = firstPath(graph, edge.source) + edge.move;
    await page.keyboard.press("Home");
    for (const move of path) await page.keyboard.press(KEYS[move]);
    assert.equal(await selected(page), edge.target);
    assert.match(await page.textContent("#note"), /turned or mirrored/);
    for (const move of Object.keys(KEYS)) {
      const [before, real] = json(SMALL, "play", path + move).boards.slice(-2);
      await page.keyboard.press(KEYS[move]);
      assert.deepEqual(await shownBoard(page), real);
      if (String(before) === String(real)) continue;
      const id = await selected(page);
      assert.ok(graph.edges.some(({ source, target }) => source === edge.target && target === id));
      await page.keyboard.press("Backspace");
    }
  }
});

test("playback slides the tiles along the optimal path", async () => {
  const [page, { path, boards }] = [await open(SMALL), json(SMALL, "solve")];
  await page.evaluate(() => document.addEventListener("transitionrun", () => (window.slid = true)));
  await page.click("#play");
  await page.waitForFunction((path) => location.hash === `#${path}`, path);
  await page.waitForFunction(
    () => document.querySelectorAll("#board .marked").length === 1 && window.slid,
  );
  assert.deepEqual(await shownBoard(page), boards.at(-1));
});

test("the address holds the path, and text in it stays text", async () => {
  const page = await open(SMALL, [], { hash: "#LU<img src=x>" });
  assert.deepEqual(await shownBoard(page), json(SMALL, "play", "LU").boards[2]);
  assert.match(await page.textContent("#note"), /not in this graph/);
  await page.evaluate(() => (location.hash = "R"));
  await page.waitForFunction(() => document.querySelector("#route").textContent === "R");
});

test("20,000 states can be panned, zoomed and fitted", async () => {
  const page = await open(LARGE, ["-k", "8", "--dedup", "global"]);
  assert.match(await page.textContent("header p"), /all 2\d{4} states/);
  assert.equal(await page.locator("#chart i").count(), 9);
  const pictures = [await picture(page)];
  await page.click("#zoom-in");
  pictures.push(await picture(page));
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(400, 350);
  await page.mouse.up();
  pictures.push(await picture(page));
  await page.keyboard.press("f");
  assert.ok(new Set(pictures).size === 3 && (await picture(page)) === pictures[0]);
  assert.equal(await selected(page), 0);
});

test("odd boards fit a phone, in light and dark", async () => {
  for (const board of [
    "[[8]]",
    "[[0,0]]",
    "[[2,4],[4,2]]",
    `[[${Array(32).fill(2 ** 40)}]]`,
    LARGE,
  ]) {
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      const page = await open(board, [], { colorScheme, viewport: { width: 360, height: 700 } });
      await page.click("#play");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
      await page.close();
    }
    assert.equal(backgrounds.size, 2);
  }
});
