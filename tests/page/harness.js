// These helpers open pages in a real browser. The environment variable SLIDEGRAPH must hold the
// path of the slidegraph command. The browsers are `chromium` and `firefox-esr` from the PATH,
// unless the variables CHROMIUM and FIREFOX give other paths.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const SMALL = readFileSync("../../examples/boards/small.txt");
export const LARGE = readFileSync("../../examples/boards/large.txt");
export const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };

/**
 * A test fails if it has to wait for a page longer than this many milliseconds. The limit is
 * generous, so that a slow machine does not cause a failure.
 */
const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 120_000);

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((dir) => join(dir, name))
    .find(existsSync);
const LAUNCH = {
  chromium: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") },
};
const folder = mkdtempSync(join(tmpdir(), "slidegraph-"));
const [browsers, pages, problems] = [{}, [], []];
let exported = 0;

afterEach(async () => {
  for (const page of pages.splice(0)) await page.browserContext().close();
  assert.deepEqual(problems.splice(0), []);
});
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(folder, { recursive: true });
});

export const slidegraph = (input, ...args) =>
  execFileSync(process.env.SLIDEGRAPH, args.map(String), {
    input,
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });
export const json = (input, ...args) => JSON.parse(slidegraph(input, ...args, "--format", "json"));

export async function blankPage(browser = "chromium") {
  browsers[browser] ??= await puppeteer.launch(LAUNCH[browser]);
  // Each page gets its own browser context, so that tests do not share localStorage.
  const context = await browsers[browser].createBrowserContext();
  const page = await context.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  pages.push(page);
  page.on("pageerror", (error) => problems.push(error.message));
  return page;
}

/**
 * Runs the command on `board` to write a file, and opens that file. By default the file is the
 * viewer, and `args` are options of `export`. If `options.extension` is another format, `args` must
 * start with the name of a subcommand.
 */
export async function open(board, args = [], options = {}) {
  const { extension = "html" } = options;
  const file = join(folder, `${exported++}.${extension}`);
  slidegraph(board, ...(extension === "html" ? ["export"] : []), ...args, "-o", file);
  const page = await openFile(file, options);
  if (extension === "html") await painted(page);
  return page;
}

/**
 * Opens a file from the disk. The test fails if the page logs an error or makes a network request.
 */
export async function openFile(file, options = {}) {
  const { hash = "", browser, size = [1280, 800], touch = false, dark = false } = options;
  const [page, url] = [await blankPage(browser), pathToFileURL(file).href];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on(
    "request",
    (request) =>
      request.url().startsWith(url) ||
      /^(data|blob|about):/.test(request.url()) ||
      problems.push(request.url()),
  );
  await page.setViewport({ width: size[0], height: size[1], hasTouch: touch });
  if (dark) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await page.goto(url + hash);
  return page;
}

/** Waits for three animation frames, which gives the page time to paint. */
export const painted = (page) =>
  page.evaluate(
    () =>
      new Promise((done) =>
        requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))),
      ),
  );
export const text = (page, selector) => page.$eval(selector, (found) => found.textContent);
export const texts = (page, selector) =>
  page.$$eval(selector, (all) => all.map((found) => found.textContent));
export const boxes = (page, selector) =>
  page.$$eval(selector, (all) => all.map((found) => found.getBoundingClientRect().toJSON()));
export const fragment = (page) => page.evaluate(() => location.hash.slice(1));
export const parseBoard = (label) => label.split(" / ").map((row) => row.split(" ").map(Number));
export const shownBoard = async (page) =>
  parseBoard(await page.$eval("#board", (board) => board.getAttribute("aria-label")));
export const overlap = (a, b) =>
  a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

export async function press(page, moves) {
  for (const move of moves) await page.keyboard.press(KEYS[move]);
}

/** Changes the part of the address after `#`, and waits until the page has seen the change. */
export async function visit(page, hash) {
  await page.evaluate(
    (hash) =>
      new Promise((done) => {
        const before = location.hash;
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = hash;
        if (location.hash === before) done();
      }),
    hash,
  );
}
