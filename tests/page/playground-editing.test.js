// These tests enter boards in the playground with real key presses and a real clipboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LARGE, boxes, json, text, texts, visit } from "./harness.js";
import {
  BROWSERS,
  PHONE,
  answer,
  assertOnScreen,
  cell,
  cellWords,
  cells,
  copyLink,
  expectedAnswer,
  holdEngine,
  idle,
  inAddress,
  open,
  paste,
  problems,
  releaseAll,
  releaseOne,
  reload,
  retype,
  shownCells,
  until,
  untilText,
  value,
} from "./playground.js";

const BOARD = JSON.parse("[[2,2,4],[16,16,8],[0,4,32]]");
const GOOD_PASTE = "3\n2 2 4\n16 16 8\n0 4 32\n";
const BAD_PASTE = "3\n2 2 4\n16 l6 8\n0 4 32\n";

for (const browser of BROWSERS) {
  test(`${browser}: a paste replaces the whole board, even while the engine is slow`, async () => {
    const page = await open({ browser });
    await answer(page);
    await holdEngine(page);
    await paste(page, "[[8,8],[2,0]]", cell(5));
    assert.deepEqual(await cells(page), JSON.parse("[[8,8],[2,0]]"));
    await paste(page, GOOD_PASTE);
    assert.deepEqual([await cells(page), await value(page, "#text")], [BOARD, GOOD_PASTE]);
    assert.deepEqual([await text(page, "#tile"), await page.$("iframe")], ["", null]);
    await releaseAll(page);
    assert.deepEqual(await answer(page), expectedAnswer(BOARD));

    await paste(page, "64", cell(0));
    assert.deepEqual((await cells(page))[0], [64, 2, 4]);
  });

  test(`${browser}: a bad paste keeps its error until its marked cell is mended`, async () => {
    const page = await open({ browser });
    await answer(page);
    await paste(page, `${BAD_PASTE}=> 64`);
    const assertRefused = async (message) => {
      await idle(page);
      assert.match((await problems(page)).join(), message);
      assert.deepEqual((await cellWords(page))[1], ["16", "l6", "8"]);
      assert.deepEqual(await page.$eval("#answer", (panel) => ({ ...panel.dataset })), {});
    };
    await assertRefused(/Line 3: “l6” is not a tile/);
    const marked = await page.$$eval('[aria-invalid="true"]', (all) => all.map((it) => it.value));
    assert.deepEqual(marked, ["l6"]);
    await retype(page, "#k", "4");
    await page.click("#json");
    await page.click("#language");
    await assertRefused(/3번째 줄: “l6”.* 블록이 아닙니다/);
    await reload(page);
    await assertRefused(/3번째 줄/);

    await page.click(cell(4));
    await page.keyboard.type("16");
    assert.deepEqual(await cells(page), BOARD);
    assert.deepEqual(await answer(page), expectedAnswer(BOARD, 4));
    assert.deepEqual(await problems(page), []);
  });

  test(`${browser}: what is typed stays, whenever the engine replies`, async () => {
    const page = await open({ browser, hash: "#board=4,4/4,4" });
    await answer(page);
    await holdEngine(page);
    await page.click(cell(0));
    for (const key of ["3", "2", "Tab", "1", "2", "8", "Enter", "3", "2", " ", "6", "4"]) {
      await page.keyboard.press(key);
      await releaseOne(page);
    }
    assert.deepEqual(await cells(page), JSON.parse("[[32,128],[32,64]]"));

    // A random board that arrives late must not replace what was typed after the click.
    await page.click("#random");
    await retype(page, "#text", "2\n2 2\n4 ");
    await releaseOne(page);
    await page.keyboard.type("0");
    await releaseAll(page);
    assert.deepEqual(await answer(page), expectedAnswer(JSON.parse("[[2,2],[4,0]]")));
    assert.equal(await value(page, "#text"), "2\n2 2\n4 0");
  });

  test(`${browser}: a text is checked, or refused at its line, and it stays text`, async () => {
    const page = await open({ browser, hash: "#board=<img src=x>,2/4,0" });
    assert.match((await problems(page)).join(), /Row 1, column 1: “<img src=x>” is not a tile/);
    await paste(page, "2\n2 2\n4 0\n=> 4");
    await untilText(page, "#verdict", "4, is wrong. It is right for 0–1 moves");
    await paste(page, "3\n2 2 2\n4 4 # <img src=x>\n8 8 8");
    assert.match((await problems(page)).join(), /Line 3.*<img src=x>/s);
    assert.equal(await page.$("img"), null);
    assert.ok((await cellWords(page)).flat().every((word) => word === ""));

    await paste(page, "2 2\n4 8\n16 32");
    await page.click("#text-problem button");
    assert.deepEqual((await cells(page)).slice(-2), JSON.parse("[[4,8],[16,32]]"));
    await paste(page, "[[2,2],[4,0]]\n[[8,8],[0,0]]");
    await page.select("#choice", "1");
    assert.equal((await answer(page)).maxTile, "16");
  });
}

test("each button under a refused text reads that text as the command's option does", async () => {
  const page = await open();
  for (const [pasted, label, ...flags] of [
    ["2 2\n4 8\n16 32", "Read as 2×2", "--size", "2x2"],
    ["2 2\n4 8\n16 32", "Read as 3×2", "--size", "3x2"],
    ["1 2 3\n0 0 5\n1 1 0", "Read as exponents", "--cells", "exponents"],
    ["0012\n0030\n1a00\n0001", "Read as hexadecimal exponents", "--cells", "hex"],
    ["t,a,b,c,d,e,f,g,h,i,s\n77,2,2,0,4,0,0,8,0,2,100", "Read columns 2-10", "--columns", "2-10"],
  ]) {
    await paste(page, pasted);
    const labels = await texts(page, "#text-problem button");
    assert.ok(labels.includes(label), `${label} is not among: ${labels}`);
    await page.click(`#text-problem button:nth-of-type(${labels.indexOf(label) + 1})`);
    assert.deepEqual(await cells(page), json(pasted, "solve", "-k", 0, ...flags).boards[0]);
    assert.deepEqual([await problems(page), await value(page, "#text")], [[], pasted]);
  }
});

test("each answer that is pasted with a board gets a verdict, also through a link", async () => {
  const page = await open();
  await paste(page, "2\n2 2\n4 0\n정답 : 8\n출력 : 16");
  const other = await open({ hash: await copyLink(page) });
  for (const each of [page, other]) {
    await answer(each);
    assert.deepEqual(await texts(each, "#verdict p"), [
      "The posted answer, 8, is right.",
      "The posted answer, 16, is wrong.",
    ]);
  }
});

test("Undo takes back one edit at a time, and Clear empties the board", async () => {
  const page = await open({ hash: "#board=2,2/4,0" });
  await page.click(cell(3));
  await page.keyboard.type("128");
  await page.select("#cols", "3");
  await page.click("#clear");
  for (const board of ["0,0,0/0,0,0", "2,2,0/4,128,0", "2,2/4,128", "2,2/4,0", "2,2/4,0"]) {
    assert.equal(await shownCells(page), board);
    await page.click("#undo");
  }
});

test("a bad question gets a message, and its link gives the same message", async () => {
  const page = await open();
  for (const [hash, message] of [
    ["board=2,2/4", /equally long/],
    ["board=3,2/4,0", /“3” is not a tile/],
    ["board=2,2/4,0&k=-1", /from 0 to 10000/],
    ["board=2,2/4,0&k=all&dedup=none", /never ends/],
    ["text=hello", /no board/],
    ["mode=game&goal=3", /The goal is/],
    ["mode=game&goal=survive&k=all", /Every game ends/],
    ["mode=game&k=all", /too large to solve/],
    ["mode=game&board=1,2/3,0", /“3” is not a tile/],
    ["mode=game&board=1,2/0,0", /Row 1, column 1: The real game has no tile 1/],
    [`mode=game&board=${inAddress(LARGE)}`, /at most 16 cells, and this board has 400/],
  ]) {
    await visit(page, hash);
    await idle(page);
    assert.match((await problems(page)).join(), message, hash);
    const link = await copyLink(page);
    await visit(page, "board=2,2");
    await visit(page, link);
    await idle(page);
    assert.match((await problems(page)).join(), message, link);
  }
});

test("on a phone, a tap selects a number, errors are in view, and a large board enlarges", async () => {
  const page = await open(PHONE);
  await page.tap(cell(7));
  await page.keyboard.type("3");
  assert.deepEqual((await cellWords(page))[1], ["", "4", "4", "3"]);
  await assertOnScreen(page, "#cells-problem");
  await paste(page, BAD_PASTE);
  await assertOnScreen(page, "#text-problem");

  await visit(page, `board=${inAddress(LARGE)}&k=1`);
  await page.$eval("#cells", (grid) => grid.scrollIntoView());
  await assertOnScreen(page, "#cells");
  await page.click("#enlarge");
  await until(page, () => document.body.classList.contains("enlarged"));
  assert.ok((await boxes(page, cell(0)))[0].width >= 40);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.size[0]);
});
