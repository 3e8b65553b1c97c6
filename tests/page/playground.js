// These helpers operate the playground as a user does. The environment variable PLAYGROUND must
// hold the path of the playground's index.html.
import assert from "node:assert/strict";
import { json, openFile } from "./harness.js";

export const BROWSERS = ["chromium", "firefox"];
export const PHONE = { size: [360, 640], touch: true };

/**
 * Converts a board from any form that the command reads to the form in the playground's address,
 * such as `2,2/4,0`.
 */
export const inAddress = (board) => json(board, "solve", "-k", 0).boards[0].join("/");

export async function open(options) {
  const page = await openFile(process.env.PLAYGROUND, options);
  await started(page);
  return page;
}

/**
 * Waits until `condition` is true in the page. The condition is polled with a timer, because the
 * default polling by animation frames stops in a hidden tab.
 */
export const until = (page, condition, ...args) =>
  page.waitForFunction(condition, { polling: 20 }, ...args);

export const started = (page) => until(page, () => document.body?.dataset.mode);

export async function reload(page) {
  await page.reload();
  await started(page);
}

export const untilText = (page, selector, words) =>
  until(
    page,
    (selector, words) => document.querySelector(selector).textContent.includes(words),
    selector,
    words,
  );

/** Waits until the engine has answered every question that the page has. */
export const idle = (page) => until(page, () => document.querySelector("#working").hidden);

/** Waits until the states are counted, and returns the data attributes of the element #answer. */
export async function answer(page) {
  await until(page, () => document.querySelector("#answer").dataset.totalStates);
  return page.$eval("#answer", (panel) => ({ ...panel.dataset }));
}

/**
 * Runs the command on `board`, and returns the data attributes that the element #answer should
 * have.
 */
export function expectedAnswer(board, moves = 5, dedup = "depth") {
  const text = JSON.stringify(board);
  const { max_tile, path } = json(text, "solve", "-k", moves);
  const { total_states } = json(text, "stats", "-k", moves, "--dedup", dedup);
  return { maxTile: String(max_tile), path, totalStates: String(total_states) };
}

export const value = (page, selector) => page.$eval(selector, (field) => field.value);

/** Returns the text in each cell of the editor, as a list of rows. */
export const cellWords = (page) =>
  page.evaluate(() => {
    const words = [...document.querySelectorAll("#cells input")].map((cell) => cell.value);
    const cols = Number(document.querySelector("#cols").value);
    return Array.from({ length: words.length / cols }, () => words.splice(0, cols));
  });

export const cells = async (page) => (await cellWords(page)).map((row) => row.map(Number));

/** Returns the editor's board in the form of the address, such as `2,2/4,0`. */
export const shownCells = async (page) => (await cells(page)).join("/");

/**
 * Returns the CSS selector of one of the editor's cells. Cells are counted from 0 in reading order.
 */
export const cell = (index) => `#cells input:nth-child(${index + 1})`;

/** Returns the text of every error message that is visible. */
export const problems = (page) =>
  page.$$eval(".problem", (all) =>
    all.filter((box) => box.offsetParent).map((box) => box.textContent),
  );

export async function assertOnScreen(page, selector) {
  const outside = await page.$$eval(selector, (all) =>
    all.map((found) => {
      const { top, bottom, left, right, width } = found.getBoundingClientRect();
      return (
        width === 0 || top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1
      );
    }),
  );
  assert.ok(outside.length > 0 && !outside.includes(true), `${selector}: ${outside}`);
}

async function pressWithControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** Copies `text` with Ctrl+C from a temporary field, clicks `selector`, and presses Ctrl+V. */
export async function paste(page, text, selector = "#text") {
  await page.evaluate((text) => {
    const source = Object.assign(document.createElement("textarea"), { id: "copied", value: text });
    source.style.cssText = "position: fixed; top: 0";
    document.body.append(source);
    source.focus();
    source.select();
  }, text);
  await pressWithControl(page, "c");
  await page.$eval("#copied", (source) => source.remove());
  await page.click(selector);
  await pressWithControl(page, "v");
}

/** Selects all of a field's text, and types over it. */
export async function retype(page, selector, text) {
  await page.focus(selector);
  await pressWithControl(page, "a");
  if (text === "") await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}

/**
 * Makes the engine slow. From now on, a question reaches the worker only when the test calls
 * `releaseOne` or `releaseAll`, so a test decides how late each reply is without using a clock.
 */
export const holdEngine = (page) =>
  page.evaluate(() => {
    window.held = [];
    window.realPostMessage ??= Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const send = () => window.realPostMessage.call(this, message);
      if (message.question) window.held.push(send);
      else send();
    };
  });

/**
 * Lets the worker answer the latest question that `holdEngine` kept back. Earlier questions are
 * dropped, because the page has already terminated their workers.
 */
export const releaseOne = (page) => page.evaluate(() => window.held.splice(0).at(-1)?.());

/**
 * Undoes `holdEngine`: the waiting question goes to the worker, and later questions are not
 * delayed.
 */
export const releaseAll = (page) =>
  page.evaluate(() => {
    Worker.prototype.postMessage = window.realPostMessage;
    window.held.splice(0).at(-1)?.();
  });

/**
 * Keeps the page's later timers from firing. The page delays its updates of the address with a
 * timer, so the address then stays behind the board, as it does for a moment after a quick change.
 */
export const holdTimers = (page) =>
  page.evaluate(() => {
    const realSetTimeout = setTimeout;
    window.setTimeout = () => 1;
    // Timers fire in the order of their deadlines, so the page's pending timer fires before this one.
    return new Promise((done) => realSetTimeout(done, 500));
  });

/** Waits for the viewer, and returns its frame. */
export async function viewer(page) {
  await idle(page);
  const frame = await (await page.$("iframe")).contentFrame();
  await until(frame, () => document.querySelector("#moves button"));
  return frame;
}

/** Clicks a download button, and returns the name and the text of the file. */
export async function download(page, selector) {
  await page.evaluate(() => {
    const blobs = new Map();
    const createObjectURL = (window.realCreateObjectURL ??= URL.createObjectURL);
    URL.createObjectURL = (blob) => {
      const address = createObjectURL(blob);
      blobs.set(address, blob);
      return address;
    };
    window.saved = new Promise((done) => {
      HTMLAnchorElement.prototype.click = async function () {
        done({ name: this.download, content: await blobs.get(this.href).text() });
      };
    });
  });
  await page.click(selector);
  return page.evaluate(() => window.saved);
}

/** Presses Copy link, and returns the part of the link from `#` on. */
export async function copyLink(page) {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (link) => (window.copiedLink = link);
  });
  await page.click("#copy");
  return page.evaluate(() => new URL(window.copiedLink).hash);
}
