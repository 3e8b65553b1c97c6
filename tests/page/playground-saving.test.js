// These tests check what the playground shows after a reload, a link, or the browser's Back button.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fragment, press, text, visit } from "./harness.js";
import {
  BROWSERS,
  cell,
  holdTimers,
  open,
  reload,
  retype,
  shownCells,
  started,
  until,
  value,
} from "./playground.js";

for (const browser of BROWSERS) {
  test(`${browser}: a reload keeps changes that the address does not hold yet`, async () => {
    const page = await open({ browser, hash: "#mode=game&board=2,2,0/4,4,0&k=1" });
    await holdTimers(page);
    await page.click("#places-tiles");
    await press(page, "L");
    await page.click(cell(2));
    assert.doesNotMatch(await fragment(page), /board=4,0,2/);
    await reload(page);
    assert.deepEqual(
      [await shownCells(page), await text(page, "#score")],
      ["4,0,2/8,0,0", "Score 12 · 1 move"],
    );
    assert.match(await fragment(page), /board=4,0,2/);

    await holdTimers(page);
    await page.click("#to-puzzle");
    await retype(page, cell(0), "128");
    await retype(page, "#k", "3");
    await reload(page);
    assert.match(await shownCells(page), /^128,/);
    assert.equal(await value(page, "#k"), "3");
  });

  test(`${browser}: a link shows its own board, whatever the tab showed before`, async () => {
    const page = await open({ browser, hash: "#board=2,2/4,0" });
    const [address] = page.url().split("#");
    await visit(page, "board=8,8/0,0");
    await page.evaluate(() => history.back());
    await until(page, () => document.querySelector("#cells input").value === "2");

    await page.goto("about:blank");
    await page.goto(`${address}#board=16,0/0,16`);
    await started(page);
    assert.equal(await shownCells(page), "16,0/0,16");

    // `pushState` sends no event, so the page is reloaded before it has seen the new address.
    await page.evaluate(() => history.pushState(null, "", "#board=32,0/0,32"));
    await reload(page);
    assert.equal(await shownCells(page), "32,0/0,32");
  });
}
