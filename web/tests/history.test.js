// Work is never lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  answers,
  ask,
  button,
  cell,
  commandIs,
  drag,
  field,
  fill,
  link,
  marks,
  onPage,
  paste,
  shows,
  until,
} from "./browser.js";
import { randomly, run } from "./engine.js";
import { ROOT } from "./start.js";

const PUZZLE = JSON.parse(
  readFileSync(join(ROOT, "../collection/goishi-5x5.jsonl"), "utf8").split("\n")[0],
);
const stones = (page) =>
  page
    .locator("[data-cell].stone")
    .evaluateAll((all) => all.map((own) => own.dataset.cell).join(" "));
const hasStones = (page, wanted) => until(() => stones(page), wanted);
const hasMarks = (page, wanted) => until(() => marks(page), wanted);

async function pick(page, cells) {
  for (const place of cells) await cell(page, place).click();
}

onPage("marks that a size has no room for come back", async (page) => {
  await ask(page, "count closed-tours 8x8 --block 7,7 --block 7,6 --block 3,0 --block 3,1");
  const count = await answers(page, /^\d+$/);
  const before = await marks(page);
  await fill(page, "Rows", "5");
  await hasMarks(page, "3,0 Block|3,1 Block|4,6 Block|4,7 Block");
  await fill(page, "Rows", "2");
  await shows(page, ".aside", /2 blocked cells/);
  await page.reload();
  await fill(page, "Rows", "8");
  await hasMarks(page, before);
  await answers(page, count);
});

onPage("marks, rules and clues that a family cannot use come back", async (page) => {
  await ask(page, "count tours 3x3 --from 0,0 --to 2,2 --wall 0,0:0,1 --directed");
  await answers(page, "1");
  await field(page, "Family").selectOption("cycles");
  await shows(page, ".aside", /Start, End/);
  await field(page, "Moves").selectOption("knight");
  await shows(page, ".aside", /1 wall/);
  await field(page, "Moves").selectOption("");
  await field(page, "Family").selectOption("tours");
  await hasMarks(page, "0,0 Start|2,2 End");
  await answers(page, "1");

  await ask(page, "count numbrix - <<EOF\n1 . .\n. 5 .\n. . 9\nEOF");
  await field(page, "Family").selectOption("cycles");
  await answers(page, "13");
  await fill(page, "Rows", "1");
  await field(page, "Family").selectOption("numbrix");
  await fill(page, "Rows", "3");
  await hasMarks(page, "0,0 1|1,1 5|2,2 9");
  await answers(page, "2");

  await ask(page, "count numberlink https://puzz.link/p?arukone/4/3/1h2j1h2");
  await field(page, "Family").selectOption("cycles");
  await answers(page, "40");
  await field(page, "Family").selectOption("numberlink");
  await answers(page, "4");
});

onPage("a drag, clearing, resizing and pasting are undone and redone", async (page) => {
  await ask(page, "count cycles 4x4");
  const seen = [await answers(page, "213")];
  for (const edit of [
    () => drag(page, [0, 0], [0, 3]),
    () => fill(page, "Columns", "5"),
    () => button(page, "Clear").click(),
    () => paste(page, "...\n...\n"),
  ]) {
    await edit();
    seen.push(await answers(page, new RegExp(`^(?!${seen.at(-1)}$)\\d+$`)));
  }
  assert.deepEqual(seen, ["213", "40", "108", "1049", "3"]);
  await page.reload();
  await button(page, "Undo").click();
  await answers(page, "1049");
  await field(page, "Rows").focus();
  for (const count of ["108", "40", "213"]) {
    await page.keyboard.press("Control+z");
    await answers(page, count);
  }
  assert.equal(await button(page, "Undo").getAttribute("aria-disabled"), "true");
  await page.keyboard.press("Control+Shift+Z");
  await answers(page, "40");
  await button(page, "Redo").click();
  await answers(page, "108");
});

onPage("a draft outlives another view, another link and the quickest reload", async (page) => {
  await ask(page, "count cycles 4x4");
  await answers(page, "213");
  await Promise.all([
    page.waitForEvent("load"),
    page.evaluate(async () => {
      for (const place of ["0,0", "0,3", "3,3"]) {
        document.querySelector(`[data-cell="${place}"]`).click();
        await new Promise((resolve) => setTimeout(resolve));
      }
      location.reload();
    }),
  ]);
  const drawn = await hasMarks(page, "0,0 Block|0,3 Block|3,3 Block");
  await link(page, "Locks").click();
  await link(page, "Heat map").click();
  await link(page, "Explore").click();
  await hasMarks(page, drawn);
  await ask(page, "count cycles 2x2");
  await button(page, "Undo").click();
  await hasMarks(page, drawn);
  const other = await page.context().newPage();
  await other.goto(page.url().split("#")[0]);
  await link(other, "Explore").click();
  await hasMarks(other, drawn);
});

onPage("a bad value is refused beside its field, and changes nothing", async (page) => {
  await ask(page, "count paths 3x3 --block 1,1");
  const count = await answers(page, /^\d+$/);
  for (const [name, value] of [
    ["Rows", "8."],
    ["Columns", "0"],
    ["Rows", ""],
    ["Cells", "9..4"],
    ["Steps", "x"],
    ["Modulo", "0"],
    ["Modulo", "-3"],
  ]) {
    await fill(page, name, value);
    const text = await shows(page, ".fields .refusal", new RegExp(`^${name}: `));
    assert.doesNotMatch(text, /--|file|standard input/);
    await commandIs(page, "gridcount count paths 3x3 --block 1,1");
    await field(page, name).press("Escape");
  }
  await paste(page, "S.q\n...");
  await shows(page, "form .refusal", /^Line 1, column 3: unknown symbol 'q'.* Legend 'q=blocked'/);
  await answers(page, count);
});

onPage("stones come back, and outlive the census", async (page) => {
  await ask(page, `solve goishi ${PUZZLE.url}`);
  await cell(page, "4,4").click();
  const laid = await hasStones(page, /4,4$/);
  await fill(page, "Rows", "2");
  await shows(page, ".aside", /\d stones/);
  await link(page, "Census").click();
  await link(page, "Edit").click();
  await fill(page, "Rows", "5");
  await hasStones(page, laid);
  await page.locator(".fixes button").first().click();
  await answers(page, /^Unique/);
  await button(page, "Clear").click();
  await field(page, "Link or map").fill("oo\n.o");
  await button(page, "Open").click();
  await hasStones(page, "0,0 0,1 1,1");
  for (let steps = 0; steps < 3; steps++) await button(page, "Undo").click();
  await hasStones(page, laid);
});

onPage("a generated puzzle is kept before its first pick", async (page) => {
  await link(page, "Goishi Hiroi").click();
  await button(page, "Generate").click();
  await shows(page, ".standing", /22 stones to take/);
  const laid = await stones(page);
  await link(page, "Census").click();
  await page.reload();
  await link(page, "Play").click();
  await hasStones(page, laid);
});

onPage("Restart is undone, and the saved game with it", async (page) => {
  await ask(page, `count goishi ${PUZZLE.url}`);
  await pick(page, PUZZLE.answer.slice(0, 4));
  await button(page, "Restart").click();
  await shows(page, ".standing", /9 stones to take/);
  await page.keyboard.press("Control+z");
  await link(page, "Explore").click();
  await ask(page, `count goishi '${PUZZLE.url}'`);
  await shows(page, ".standing", /5 stones left/);
});

onPage("an old address or a second tab saves over no newer game unasked", async (page) => {
  const saved = () =>
    page.evaluate(
      (url) => JSON.parse(localStorage[`gridcount.v1.game ${url}`]).picks.length,
      PUZZLE.url,
    );
  await ask(page, `count goishi ${PUZZLE.url}`);
  await pick(page, PUZZLE.answer.slice(0, 2));
  await button(page, "Hint").click();
  await link(page, "Edit").click();
  await link(page, "Play").click();
  await pick(page, PUZZLE.answer.slice(2, 8));
  await page.goBack();
  await page.goBack();
  await shows(page, ".behind", /^Your saved game has 8 picks/);
  await pick(page, [PUZZLE.answer[2]]);
  await shows(page, ".standing", /6 stones left/);
  assert.equal(await saved(), 8);
  await button(page, "Save this one instead").click();
  assert.equal(await saved(), 3);
  await button(page, "Undo").click();
  assert.equal(await saved(), 8);

  await button(page, "Redo").click();
  const other = await page.context().newPage();
  await other.goto(page.url());
  await pick(other, PUZZLE.answer.slice(3, 6));
  await page.bringToFront();
  await shows(page, ".behind", /6 picks/);
  await pick(page, [PUZZLE.answer[3]]);
  assert.equal(await saved(), 6);
  await button(page, "Go on with the saved game").click();
  await shows(page, ".standing", /3 stones left/);
});

for (const seed of [1, 2]) {
  onPage(
    `a random walk is undone whole, and each count is the command's (${seed})`,
    async (page) => {
      const choose = randomly(seed * 7919);
      const first = "count paths 4x5 --from 0,0 --to 3,4 --block 1,3";
      await ask(page, first);
      const isOff = async (name) =>
        (await button(page, name).getAttribute("aria-disabled")) === "true";
      const press = async (name) => (await isOff(name)) || button(page, name).click();
      const mark = async () => {
        await choose(await page.locator(".tools button").all()).click();
        await choose(await page.locator("[data-cell]").all()).click();
      };
      const families = ["paths", "tours", "cycles", "cuts", "loop-covers", "matchings", "regions"];
      const steps = [
        mark,
        mark,
        mark,
        () => fill(page, choose(["Rows", "Columns"]), choose(["1", "2", "3", "4", "5", "5."])),
        () => fill(page, choose(["Rows", "Columns"]), choose(["3", "4", "5"])),
        () => field(page, "Family").selectOption(choose(families)),
        () => field(page, "Wrap").selectOption(choose(["", "cols"])),
        () => button(page, choose(["Count", "Gallery", "Heat map"])).click(),
        () => paste(page, choose(["..#\n...\n...", "....\n.#..\n"])),
        () => press("Clear"),
        () => press("Undo"),
        () => press("Undo"),
        () => press("Redo"),
        () => page.reload(),
        async () => {
          await link(page, choose(["Locks", "Strips", "Goishi Hiroi"])).click();
          await link(page, "Explore").click();
        },
      ];
      for (let turn = 0; turn < 70; turn++) {
        await choose(steps)();
        // Both are read in one go, as a user would see them.
        const look = () =>
          page.evaluate(() =>
            JSON.stringify([
              document.querySelector(".count .headline, .count .fault")?.textContent ?? "",
              document.querySelector("#command")?.value,
            ]),
          );
        const [shown, command] = JSON.parse(await until(look, /^\["[^"]/));
        assert.equal(shown, run(command.replace(/^gridcount \w+/, "count")).out.trim(), command);
        await field(page, "Family").waitFor();
      }
      while (!(await isOff("Undo"))) await button(page, "Undo").click();
      await commandIs(page, new RegExp(`^gridcount \\w+ ${first.slice(6)}$`));
      await hasMarks(page, "0,0 Start|1,3 Block|3,4 End");
    },
  );
}
