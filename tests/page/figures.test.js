// These tests render the exported SVG and Mermaid pictures in a browser, and check their layout.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LARGE, SMALL, blankPage, boxes, json, open, overlap, slidegraph } from "./harness.js";

const HUGE = `[[${2 ** 40},${2 ** 40},${2 ** 39}],[${2 ** 39},0,${2 ** 39}]]`;
const ROW = "[[2,2,4,0,8,8,2,2]]";

test("Mermaid parses every kind of flowchart, with all its nodes and edges", async () => {
  const page = await blankPage();
  await page.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
  const counts = (source) =>
    page.evaluate(async (source) => {
      const { svg } = await window.mermaid.render("chart", source);
      const chart = new DOMParser().parseFromString(svg, "text/html");
      return [".node", ".flowchart-link"].map((kind) => chart.querySelectorAll(kind).length);
    }, String(source));
  const styles = [
    [],
    ["--theme", "dark", "--direction", "down"],
    ["--nodes", "dots", "--no-caption", "--theme", "transparent"],
  ];
  for (const [index, board] of [SMALL, LARGE, HUGE, ROW, "[[0]]", SMALL].entries()) {
    const { nodes, edges } = json(board, "export", "--view", "auto");
    const source = slidegraph(
      board,
      "export",
      "--view",
      "auto",
      "--format",
      "mermaid",
      ...styles[index % 3],
    );
    assert.deepEqual(await counts(source), [nodes.length, edges.length]);
  }
  await assert.rejects(counts("flowchart LR\n n0 -->|"));
});

test("no text overlaps or is cut off, and no edge passes through a board", async () => {
  const figures = [
    [SMALL, "export"],
    [LARGE, "export"],
    [HUGE, "export"],
    [ROW, "export"],
    [SMALL, "export", "-k", "all", "--edges", "all", "--max-nodes", 40],
    ["[[2,2],[4,0]]", "export", "-k", 40, "--view", "full"],
    ["[[2,2],[4,0]]", "export", "-k", "all", "--edges", "all"],
    [SMALL, "play", "LLUURDLURDLURDLU"],
    [SMALL, "export", "-k", 200, "--nodes", "dots", "--max-nodes", 500],
    [SMALL, "stats", "-k", 100],
    ["", "export", "--spawn", "--new", "2x2", "--view", "full"],
    [SMALL, "export", "--spawn", "-k", 2],
  ];
  for (const [board, ...args] of figures.flatMap((figure) =>
    figure[1] === "stats" ? [figure] : [figure, [...figure, "--direction", "down"]],
  )) {
    const page = await open(board, args, { extension: "svg" });
    const [[frame], words] = [await boxes(page, "svg"), await boxes(page, "text")];
    assert.ok(words.length > 5);
    for (const word of words) {
      assert.ok(
        word.left >= 0 && word.top >= 0 && word.right <= frame.right && word.bottom <= frame.bottom,
        String(args),
      );
      assert.equal(
        words.filter((other) => overlap(word, other)).length,
        1,
        `${args}: ${JSON.stringify(word)}`,
      );
    }
    const crossings = await page.evaluate(() => {
      const nodeBoxes = [...document.querySelectorAll("g.node > rect")].map((box) =>
        box.getBoundingClientRect(),
      );
      return [...document.querySelectorAll("g.edge > path:first-child")].filter((edge) => {
        const steps = Array.from(
          { length: 60 },
          (_, step) => (edge.getTotalLength() * (step + 0.5)) / 60,
        );
        const points = steps.map((at) =>
          edge.getPointAtLength(at).matrixTransform(edge.getScreenCTM()),
        );
        return points.some(
          ({ x, y }) =>
            x < 0 ||
            y < 0 ||
            nodeBoxes.some(
              (box) =>
                x > box.left + 3 && x < box.right - 3 && y > box.top + 3 && y < box.bottom - 3,
            ),
        );
      }).length;
    });
    assert.equal(crossings, 0, String(args));
  }
});

test("a moving path shows each of its boards in turn", async () => {
  const [page, { boards }] = [
    await open(SMALL, ["solve", "--animate"], { extension: "svg" }),
    json(SMALL, "solve"),
  ];
  for (const [step, board] of boards.entries()) {
    const shown = await page.evaluate(async (seconds) => {
      document.documentElement.pauseAnimations();
      document.documentElement.setCurrentTime(seconds);
      await new Promise(requestAnimationFrame);
      const tiles = [...document.querySelectorAll(".tile")].filter(
        (tile) => getComputedStyle(tile).opacity === "1",
      );
      const placed = tiles.map((tile) => ({
        ...tile.firstChild.getBoundingClientRect().toJSON(),
        value: Number(tile.textContent),
      }));
      return placed.sort((a, b) => Math.round(a.y - b.y) || a.x - b.x).map(({ value }) => value);
    }, step + 0.3);
    assert.deepEqual(shown, board.flat().filter(Boolean));
  }
});
