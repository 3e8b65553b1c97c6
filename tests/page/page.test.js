// These tests use the viewer (the page that `export` writes) with real keys, clicks and touches.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  LARGE,
  SMALL,
  boxes,
  fragment,
  json,
  open,
  overlap,
  painted,
  parseBoard,
  press,
  shownBoard,
  text,
  texts,
  visit,
} from "./harness.js";

const SYMMETRIC = "[[2,0,2],[0,4,0],[2,0,2]]";
const played = (board, path) =>
  path ? json(board, "play", path).boards.at(-1) : json(board, "solve").boards[0];
const selected = async (page) => Number((await text(page, "#state")).match(/State (\d+)/)[1]);
const picture = async (page) => (
  await painted(page),
  page.$eval("#overview", (canvas) => canvas.toDataURL())
);
const nodes = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.map((node) => ({
      path: node.dataset.path,
      label: node.ariaLabel,
      letter: node.parentNode.querySelector(".edge")?.textContent,
    })),
  );

for (const browser of ["chromium", "firefox"]) {
  test(`${browser}: each button is true for the moves really left`, async () => {
    const page = await open(SMALL, ["--dedup", "global"], { browser });
    for (const path of ["R", "LL", "UDU", "LRL", "LRLR"]) {
      await visit(page, path);
      const best = json(
        JSON.stringify(played(SMALL, path)),
        "solve",
        "--all",
        "-k",
        5 - path.length,
      ).first_moves;
      const expected = Object.values(best).map((move) =>
        move ? `best ${move.max_tile}` : "no change",
      );
      assert.deepEqual(await texts(page, "#moves span:last-child"), expected, path);
    }
    await visit(page, "UDUDUDUDUDLL");
    assert.match(await text(page, "#state"), /5 played · 0 left/);
    assert.match(await text(page, "#note"), /The limit is 5 moves. Undo/);
  });

  test(`${browser}: letters and boards are as played`, async () => {
    for (const [board, path] of [
      [SYMMETRIC, "RU"],
      [SMALL, "RRD"],
      ["[[2,2,4,0,8],[4,0,8,2,2]]", "RDL"],
    ]) {
      const page = await open(board, [], { browser });
      await press(page, path);
      assert.deepEqual(await shownBoard(page), played(board, path));
      assert.equal((await texts(page, "#trail .edge")).join(""), path);
      const [parent] = await nodes(page, "#parents button");
      assert.deepEqual([parent.path, parent.letter], [path.slice(0, -1), path.at(-1)]);
      const all = await nodes(page, "button.node");
      assert.ok(all.length > 4);
      for (const { path, label } of all)
        assert.deepEqual(parseBoard(label.split(": ")[1]), played(board, path));
      for (const { path, letter } of await nodes(page, "#children button"))
        assert.equal(letter, path.at(-1));
    }
  });

  test(`${browser}: Back returns to where you were, and focus stays useful`, async () => {
    const page = await open(SMALL, [], { browser });
    await press(page, "LL");
    await page.click(".beyond button");
    assert.equal((await fragment(page)).length, 4);
    await page.evaluate(() => history.back());
    await page.waitForFunction(() =>
      document.querySelector("#state").textContent.includes("2 played"),
    );
    assert.deepEqual(await shownBoard(page), played(SMALL, "LL"));
    await page.focus("#parents button");
    await page.keyboard.press("Enter");
    assert.deepEqual(
      [await fragment(page), await page.evaluate(() => document.activeElement.id)],
      ["L", "board"],
    );
    await page.focus("#overview");
    const before = await selected(page);
    await press(page, "L");
    assert.ok([1, 2].includes(await selected(page)) && before === 3);
    await page.keyboard.press("Escape");
    assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  });

  test(`${browser}: the address is read as play reads it, and text in it stays text`, async () => {
    const page = await open(SMALL, [], { browser, hash: "#LLLU" });
    for (const path of ["LLLU", "L,L", "left -> up", "왼쪽으로 위", "<^"]) {
      if (path !== "LLLU") await visit(page, path);
      assert.deepEqual(
        [await shownBoard(page), await text(page, "#note")],
        [played(SMALL, path), ""],
      );
    }
    await visit(page, "LU<img src=x>");
    assert.match(await text(page, "#note"), /does not end in moves/);
  });

  test(`${browser}: tiles slide, and Play goes on after Stop`, async () => {
    const [page, { path, boards }] = [await open(SMALL, [], { browser }), json(SMALL, "solve")];
    const toggleTwice = () =>
      page.evaluate(() => {
        document.querySelector("#play").click();
        const sliding = document.getAnimations().length;
        document.querySelector("#play").click();
        return [location.hash, sliding > 0];
      });
    assert.deepEqual(
      [await toggleTwice(), await toggleTwice()],
      [
        ["#L", true],
        ["#LL", true],
      ],
    );
    await page.click("#play");
    await page.waitForFunction(
      (path) =>
        location.hash === `#${path}` && document.querySelectorAll("#board .marked").length === 1,
      {},
      path,
    );
    assert.deepEqual(await shownBoard(page), boards.at(-1));
  });
}

test("no edge or board lies on a board, and how to start is in view", async () => {
  const page = await open(SMALL, [], { hash: "#LLU" });
  const [boards, edges] = [await boxes(page, ".node, #board"), await boxes(page, ".edge")];
  assert.ok(boards.length > 15 && edges.length > 12);
  for (const board of boards)
    assert.equal([...boards, ...edges].filter((other) => overlap(board, other)).length, 1);
  assert.ok((await texts(page, ".edge")).every((letter) => /^[UDLR]$/.test(letter)));
  assert.ok(
    (await boxes(page, "#help, #actions, #children, #overview")).every(
      ({ bottom, right }) => bottom <= 800 && right <= 1280,
    ),
  );
  assert.match(await text(page, "#help"), /arrow keys.*Click any board/);
});

test("controls never move", async () => {
  const page = await open(SYMMETRIC);
  const before = await boxes(page, "#controls button");
  for (let click = 0; click < 3; click++) {
    await page.mouse.click(before[2].x + 9, before[2].y + 9);
    assert.deepEqual(await boxes(page, "#controls button"), before);
  }
  assert.deepEqual(
    [await fragment(page), await text(page, "#note")],
    ["L", "Moving left changes nothing, so it is not a move. Try another."],
  );
});

test("a phone has the board and its controls together, in light and dark", async () => {
  const backgrounds = new Set();
  for (const board of [
    SMALL,
    "[[8]]",
    "[[0,0]]",
    `[[${Array(32).fill(2 ** 40)}]]`,
    `[[${2 ** 40},${2 ** 40}],[2,2]]`,
    LARGE,
  ]) {
    for (const [size, dark] of [
      [[390, 720], false],
      [[844, 340], true],
    ]) {
      const page = await open(board, [], { size, dark, touch: true });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size[0]);
      for (const box of await boxes(page, "#board, #controls button:not([hidden])"))
        assert.ok(box.bottom <= size[1], `${board} at ${size}`);
      for (const box of await boxes(page, "button:not([hidden], dialog *)"))
        assert.ok(box.width >= 44 && box.height >= 44);
      assert.ok(
        await page.$$eval("#moves button, #board div", (all) =>
          all.every((it) => it.scrollWidth <= it.clientWidth + 1),
        ),
      );
      const words = await page.$$eval("main *", (all) =>
        all.flatMap((it) => [...it.childNodes].map((node) => node.nodeValue)),
      );
      assert.doesNotMatch(words.join(" "), /\d{10}/);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
  }
  assert.equal(backgrounds.size, 2);
});

async function stroke(page, from, to) {
  const finger = await page.touchscreen.touchStart(...from);
  await finger.move((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
  await finger.move(...to);
  await finger.end();
}

test("a swipe plays, and a tap that drifts still lands", async () => {
  const page = await open(SMALL, [], { size: [390, 720], touch: true });
  await stroke(page, [280, 200], [120, 210]);
  assert.equal(await fragment(page), "L");
  await page.$eval("#overview", (canvas) => canvas.scrollIntoView());
  const [{ x, y, width, height }] = await boxes(page, "#overview");
  const start = [x + width / 2 + 17, y + 10 + (height - 20) / 12];
  await stroke(page, start, [start[0] + 6, start[1] + 6]);
  assert.equal(await selected(page), 0);
});

test("a large board's values can be read by touch, and it has a key", async () => {
  const page = await open(LARGE, [], { size: [390, 720], touch: true });
  const [{ x, y, width }] = await boxes(page, "#board");
  await page.touchscreen.tap(x + (2.5 * width) / 20, y + (1.5 * width) / 20);
  assert.equal(await text(page, "#note"), `Row 2, column 3: ${played(LARGE, "")[1][2]}`);
  assert.ok((await texts(page, "#tile-key span")).includes("2048"));
  await page.click("#enlarge");
  assert.deepEqual((await texts(page, "dialog td")).map(Number), played(LARGE, "").flat());
  assert.equal((await texts(page, "dialog th")).length, 41);
  assert.ok((await texts(page, "dialog td.marked")).length > 1);
});

test("30,000 states zoom where you look, and a state left out is explained", async () => {
  const page = await open(LARGE, ["-k", 10], { hash: "#DRDRDRDRDR" });
  assert.match(await text(page, "#subtitle"), /30000 of \d+ states; the rest are left out/);
  assert.match(await text(page, "#note"), /no room for. To follow it, export again with --keep DR/);
  const [{ x, y, width, height }] = await boxes(page, "#overview");
  const middle = [x + 1 + 44 + (width - 56) / 2, y + height / 2];
  await page.mouse.move(x + width * 0.7, y + height * 0.68);
  await page.mouse.wheel({ deltaY: -1100 });
  await painted(page);
  await page.mouse.click(...middle);
  const [looked, zoomed] = [await selected(page), await picture(page)];
  await page.keyboard.press("+");
  assert.notEqual(await picture(page), zoomed);
  await page.keyboard.press("-");
  await page.mouse.click(...middle);
  assert.match(await text(page, "#overview-title"), /^30000 of/);
  assert.ok(looked > 1000 && (await selected(page)) === looked);
  assert.deepEqual(await shownBoard(page), played(LARGE, await fragment(page)));
});

test("thousands of depths fit the screen", async () => {
  const page = await open("[[2,0],[0,4]]", ["-k", 5000]);
  const [{ x, y, width, height }] = await boxes(page, "#overview");
  await page.mouse.click(x + width / 2 + 17, y + height - 14);
  assert.ok((await fragment(page)).length > 4900);
  assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) < 900);
});

test("two fingers, a right click and the second click of two play nothing", async () => {
  const page = await open(SMALL, [], { size: [390, 720], touch: true });
  const fingers = [
    await page.touchscreen.touchStart(150, 200),
    await page.touchscreen.touchStart(240, 200),
  ];
  await fingers[0].move(60, 200);
  await fingers[1].move(330, 200);
  for (const finger of fingers) await finger.end();
  assert.equal(await fragment(page), "");

  const desk = await open(SMALL);
  const [{ x, y, width, height }] = await boxes(desk, "#overview");
  await desk.mouse.click(x + width / 2 + 17, y + height * 0.75, { button: "right" });
  assert.equal(await fragment(desk), "");
  assert.equal((await boxes(desk, "#preview canvas"))[0].width, 84);
  await desk.click("#children > li > button", { count: 2 });
  assert.equal((await fragment(desk)).length, 1);
});

test("nothing scrolls sideways or is cut off, and the legend is in view", async () => {
  for (const size of [
    [360, 700],
    [1180, 800],
    [1200, 1000],
    [1920, 1080],
  ]) {
    const page = await open(LARGE, [], { size });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size[0]);
    assert.ok((await boxes(page, ".beyond .node")).every(({ right }) => right <= size[0]));
    assert.ok(size[0] < 1180 || (await boxes(page, ".legend"))[0].bottom < size[1]);
  }
});

test("huge tiles leave the others their colours, and the advice fits the board", async () => {
  const rows = Array.from({ length: 9 }, (_, row) => Array(9).fill(2 ** (1 + (row % 3))));
  rows[0][0] = rows[0][1] = 2 ** 40;
  const page = await open(JSON.stringify(rows), ["-k", 1]);
  const fills = await page.$$eval("#board div", (all) => all.map((it) => it.style.backgroundColor));
  assert.equal(new Set(fills).size, 4);
  for (const [board, args, advice] of [
    ["[[2,4],[4,2]]", [], /is stuck/],
    [SMALL, ["-k", 0], /no move was allowed/],
  ]) {
    const page = await open(board, args);
    await press(page, "L");
    assert.match(await text(page, "#note"), advice);
  }
});
