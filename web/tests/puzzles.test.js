import assert from "node:assert/strict";
import {
  answers,
  ask,
  button,
  cell,
  drag,
  field,
  fill,
  link,
  onPage,
  onPhone,
  pointAt,
  shows,
  swipe,
  until,
} from "./browser.js";

const SLITHERLINK = "hint slitherlink https://puzz.link/p?slither/2/2/d3";
const lines = async (page) =>
  String((await page.locator("path.line.drawn").getAttribute("d")).split("M").length - 1);

async function followHints(page) {
  while ((await page.locator(".standing").textContent()) !== "Solved!") {
    await button(page, "Hint").click();
    await button(page, "Write it in").click();
  }
}

onPage(
  "a loop is drawn, undone, kept over a reload, and told where it went wrong",
  async (page) => {
    await ask(page, "hint masyu https://puzz.link/p?mashu/3/3/i00");
    await drag(page, [0, 2], [0, 0], [2, 0]);
    await until(() => lines(page), "4");
    await drag(page, [0, 1], [1, 1]);
    await button(page, "Hint").click();
    await answers(page, /Move 5, 0,1:1,1, is wrong/);
    await button(page, "Take it back").click();
    await button(page, "Undo").click();
    await until(() => lines(page), "5");
    await button(page, "Undo").click();
    await page.reload();
    await until(() => lines(page), "4");
    await cell(page, "2,0").focus();
    for (const key of ["Right", "Right", "Up", "Up"])
      await page.keyboard.press(`Shift+Arrow${key}`);
    await shows(page, ".standing", "Solved!");
    await link(page, "Explore").click();
    await link(page, "Puzzles").click();
    await shows(page, ".standing", "Solved!");
    await button(page, "Restart").click();
    await until(() => lines(page), "0");
  },
);

onPhone("a finger draws a Slitherlink, and taps an edge", async (page) => {
  await ask(page, SLITHERLINK);
  const points = [];
  for (const dot of [
    [1, 0],
    [0, 0],
    [0, 2],
    [2, 2],
    [2, 1],
    [1, 1],
  ])
    points.push(await pointAt(page, ...dot));
  await swipe(page, ...points);
  await until(() => lines(page), "7");
  await page.touchscreen.tap(...(await pointAt(page, 1, 0.45)));
  await shows(page, ".standing", "Solved!");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

onPage("hints solve a generated puzzle of each genre", async (page) => {
  await link(page, "Puzzles").click();
  await fill(page, "Side", "4");
  for (const genre of [
    "Masyu",
    "Simple Loop",
    "Numberlink",
    "Zip",
    "Numbrix",
    "Hidato",
    "Slitherlink",
  ]) {
    await field(page, "Genre").selectOption({ label: genre });
    await button(page, "Generate").click();
    await shows(page, "h1", genre);
    await followHints(page);
  }
});

onPage("numbers are written by pressing", async (page) => {
  await ask(page, "hint numbrix - <<EOF\n1 . .\n. 5 .\nEOF");
  for (const place of ["0,1", "0,2", "1,2", "1,0"]) await cell(page, place).click();
  await shows(page, ".standing", "Solved!");
});

onPage("each edit says whether the puzzle is unique, and how to mend it", async (page) => {
  await ask(page, "grade slitherlink 2x2");
  await answers(page, /Not unique: 13 answers/);
  await button(page, "3").click();
  await cell(page, "0,0").click();
  await answers(page, /Not unique: 4 answers.*makes it unique/);
  await button(page, "0").click();
  await cell(page, "1,1").click();
  await answers(page, /No answer.*0,0 and 1,1/);
  assert.equal(await page.locator(".conflicting").count(), 2);
  await button(page, "Undo").click();
  await button(page, "3 at 0,1").click();
  await answers(page, "Unique");
  await shows(page, ".outcome", /Its grade is/);
  await field(page, "Link or map").fill("https://puzz.link/p?numlin/4/4/1k2h1j2g");
  await button(page, "Open").click();
  await answers(page, /Not unique: 41 answers/);
  await cell(page, "3,3").click();
  await answers(page, /label '3' stands once/);
  await field(page, "Link or map").fill("https://puzz.link/p?nurikabe/2/2/j");
  await button(page, "Open").click();
  await shows(page, ".refusal", /does not have that genre/);
});

onPage("a wall that mends a Zip is kept in its drawing", async (page) => {
  await ask(page, "grade zip - <<EOF\n1 . .\n. . .\n. . 2\nEOF");
  await button(page, "wall at 0,0:0,1").click();
  await answers(page, "Unique");
  await link(page, "Play").click();
  await followHints(page);
});
