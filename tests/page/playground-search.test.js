// These tests compare the playground's Search tab with the command `slidegraph trace`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LARGE, SMALL, json, parseBoard, text, visit } from "./harness.js";
import {
  BROWSERS,
  copyLink,
  holdEngine,
  idle,
  inAddress,
  open,
  paste,
  problems,
  releaseAll,
  until,
  untilText,
  value,
} from "./playground.js";

const SEARCH = `#mode=search&board=${inAddress(SMALL)}`;

/** Returns the ids of the nodes that are visible in the picture, in the order of their calls. */
const visibleCalls = (page) =>
  page.$$eval("#trace-picture .node", (nodes) =>
    nodes
      .filter((node) => getComputedStyle(node).visibility === "visible")
      .map((node) => Number(node.id.slice(1)))
      .sort((a, b) => a - b),
  );

for (const browser of BROWSERS) {
  test(`${browser}: the switches give the command's numbers, and the slider steps through its calls`, async () => {
    const { techniques } = json(SMALL, "trace", "--compare");
    const added = techniques.slice(1);
    const hash = `${SEARCH}&without=${added.map(({ name }) => name)}`;
    const page = await open({ browser, hash });
    for (const [index, { name, calls }] of techniques.entries()) {
      if (index > 0) await page.click(`#use-${name}`);
      await idle(page);
      assert.equal(await text(page, "#calls"), calls.toLocaleString("en-US"), name);
    }

    const { nodes } = json(SMALL, "trace");
    await page.focus("#call");
    await page.keyboard.press("Home");
    const lastId = Math.max(
      ...["hit", "cut", "leaf"].map((outcome) =>
        nodes.findIndex((node) => node.outcome === outcome),
      ),
    );
    for (const { id, board, outcome, same_as } of nodes.slice(0, lastId + 1)) {
      assert.deepEqual(await visibleCalls(page), [...Array(id + 1).keys()]);
      assert.deepEqual(
        parseBoard(await page.$eval("#call-board", (grid) => grid.ariaLabel)),
        board,
      );
      const start = outcome === "hit" ? `hit: call ${same_as} ` : `${outcome}: `;
      assert.match(await text(page, "#call-outcome"), new RegExp(`^${start}`, "i"));
      await page.keyboard.press("ArrowRight");
    }
  });
}

test("Play runs to the last call, a link keeps the call, and a new board drops the old search", async () => {
  const { calls } = json(SMALL, "trace").graph;
  const page = await open({ hash: `${SEARCH}&call=${calls - 3}` });
  await idle(page);
  assert.equal((await visibleCalls(page)).length, calls - 2);
  await page.click("#play-search");
  await until(page, (last) => document.querySelector("#call").value === String(last), calls - 1);
  assert.equal(await text(page, "#play-search"), "Play");
  await page.click("#previous-call");
  assert.match(await copyLink(page), new RegExp(`mode=search&call=${calls - 2}$`));

  await holdEngine(page);
  await paste(page, "[[2,2],[4,0]]");
  assert.deepEqual([await text(page, "#calls"), await visibleCalls(page)], ["", []]);
  await releaseAll(page);
  await idle(page);
  const other = json("[[2,2],[4,0]]", "trace").graph;
  assert.deepEqual(
    [await text(page, "#calls"), await value(page, "#call")],
    [String(other.calls), String(other.calls - 1)],
  );
});

test("a search that is too large is trimmed, refused or stopped, and says so", async () => {
  const page = await open({
    hash: `${SEARCH}&k=6&without=skip_idle,table,doubling_bound,mass_bound`,
  });
  await untilText(page, "#trimmed", "only the first 2,000 calls");
  assert.equal(await text(page, "#calls"), "5,461");

  await visit(page, `${SEARCH}&k=all`);
  await idle(page);
  assert.match((await problems(page)).join(), /a number of moves from 0 to 1000/);

  // The tiles of this board never merge, so the recursion goes to the full depth of 1000 moves.
  await visit(page, "mode=search&board=2,4/0,0&k=1000&without=doubling_bound,mass_bound");
  await idle(page);
  const { calls } = json(
    "[[2,4],[0,0]]",
    "trace",
    "-k",
    1000,
    "--prune",
    "none",
    "--max-nodes",
    1,
  ).graph;
  assert.equal(await text(page, "#calls"), calls.toLocaleString("en-US"));

  await visit(
    page,
    `mode=search&board=${inAddress(LARGE)}&k=30&without=table,doubling_bound,mass_bound`,
  );
  await page.keyboard.press("Escape");
  await untilText(page, "#calls-claim", "Stopped");
  assert.match(await text(page, "#calls"), /^≥ /);
});
