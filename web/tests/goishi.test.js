import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { answers, ask, button, cell, commandIs, field, fill, onPage, shows } from "./browser.js";
import { ROOT } from "./start.js";

const [SHIPPED] = readFileSync(join(ROOT, "../collection/goishi-5x5.jsonl"), "utf8").split("\n");
const PUZZLE = JSON.parse(SHIPPED);
const SOLVED = /^Solved! Every stone is taken/;

async function pick(page, cells) {
  for (const place of cells) await cell(page, place).click();
}

async function hinted(page) {
  await button(page, "Hint").click();
  const text = await shows(page, ".hint", /keeps only \d+,\d+/);
  return /keeps only (\d+,\d+)/.exec(text)[1];
}

onPage("a puzzle is played to its end, with a refused pick, a hint and a reload", async (page) => {
  const { answer } = PUZZLE;
  await page.getByRole("heading", { name: "A Goishi puzzle" }).click();
  await pick(page, answer.slice(0, 2));
  await shows(page, ".standing", "You arrived heading up. 7 stones left.");
  assert.equal(await page.locator("[data-cell].legal").count(), 2);
  await pick(page, ["2,0"]);
  await shows(page, ".refusal", /2,1/);
  await pick(page, ["3,0"]);
  await shows(page, ".refusal", /row|column|line/);
  assert.equal(await hinted(page), answer[2].join());
  await pick(page, answer.slice(2, 5));
  await page.waitForURL(/q=count/);
  await page.reload();
  await shows(page, ".standing", /4 stones left/);
  await button(page, "Undo").click();
  await pick(page, answer.slice(4));
  await shows(page, ".standing", SOLVED);
  await page.getByRole("link", { name: "Next puzzle" }).click();
  await field(page, "Puzzle 1, solved").waitFor();
});

onPage("a game that has gone wrong is told where, by any rung", async (page) => {
  await ask(page, `count goishi ${PUZZLE.url}`);
  await pick(page, ["4,2", "2,2", "2,3"]);
  await button(page, "Hint").click();
  for (const rung of ["line", "reach", "dead", "probe", "search"]) {
    await field(page, "Hint’s rung").selectOption(rung);
    await commandIs(page, new RegExp(`--rung ${rung}`));
    await answers(page, /You went wrong at pick 3/);
  }
  await button(page, "Go back to before it").click();
  await shows(page, ".standing", /7 stones left/);
});

onPage("hints solve a generated puzzle", async (page) => {
  await ask(page, `count goishi ${PUZZLE.url}`);
  await fill(page, "Side", "6");
  await fill(page, "Stones", "10");
  await button(page, "Generate").click();
  await shows(page, ".standing", /10 stones to take/);
  for (let left = 10; left > 0; left--) await pick(page, [await hinted(page)]);
  await shows(page, ".standing", SOLVED);
});

onPage("a pasted link opens, and a damaged one stays with its reason", async (page) => {
  await page.getByRole("link", { name: "Goishi Hiroi" }).click();
  await field(page, "Link or map").fill("https://puzz.link/p?goishi/6/x/selstevg");
  await button(page, "Open").click();
  await shows(page, "form .refusal", /\w/);
  assert.match(await field(page, "Link or map").inputValue(), /6\/x/);
  await field(page, "Link or map").fill("https://puzz.link/p?goishi/6/6/selstevg");
  await button(page, "Open").click();
  await shows(page, ".standing", /11 stones to take/);
});

onPage("the editor counts, shows where answers part, mends and grades", async (page) => {
  await ask(page, `count goishi ${PUZZLE.url}`);
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await answers(page, /^Unique/);
  await page.getByText(`Its grade is ${PUZZLE.grade}`).waitFor();
  const link = page.getByRole("link", { name: "Open on puzz.link" });
  assert.equal(await link.getAttribute("href"), PUZZLE.url);
  await cell(page, "4,2").click();
  await answers(page, /^Not unique: .*\d,\d/);
  await shows(page, "#answers .headline", /^([2-9]|\d\d+)$/);
  assert.notEqual(await link.getAttribute("href"), PUZZLE.url);
  await page.locator(".fixes button").first().click();
  await shows(page, "#answers .headline", "1");
});

onPage("the census runs in the page", async (page) => {
  await page.getByRole("link", { name: "Goishi Hiroi" }).click();
  await page.getByRole("link", { name: "Census" }).click();
  await answers(page, /Layouts 104857[56] /);
  await fill(page, "Columns", "4");
  await answers(page, /Layouts 6553[56] /);
});
