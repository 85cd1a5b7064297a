// The answer is to the question on the screen, a link holds just that, and messages speak of it.

import assert from "node:assert/strict";
import {
  answers,
  ask,
  button,
  cell,
  commandIs,
  field,
  fill,
  follow,
  link,
  marks,
  onPage,
  paste,
  shows,
  until,
} from "./browser.js";

const PUZZLE = "https://puzz.link/p?goishi/5/5/vs17r";
const FORMULA = /2\^\(n-2\) - 2/;

onPage("a mark keeps its distance from the nearer end, however it was given", async (page) => {
  const row = ".".repeat(11);
  const clicked = async () => {
    await ask(page, "count tours 3x11");
    for (const [tool, place] of [
      ["Start", "1,1"],
      ["End", "1,9"],
    ]) {
      await button(page, tool).click();
      await cell(page, place).click();
    }
  };
  const pasted = async () => {
    await ask(page, "count tours 2x2");
    await paste(page, `${row}\n.S.......E.\n${row}`);
  };
  for (const give of [clicked, pasted, () => ask(page, "count tours 3x11 --from 1,1 --to 1,9")]) {
    await give();
    await answers(page, "510");
    await fill(page, "Columns", "N");
    await answers(page, FORMULA);
    assert.equal(await marks(page), "1,1 Start|1,-2 End");
  }
});

onPage("no mark that counts is invisible", async (page) => {
  for (const [line, wanted] of [
    ["formula tours 3xN --from 1,1 --to 1,9 --block 0,-20", "0,-20 Block|1,1 Start|1,9 End"],
    ["count paths 3x3 --from 1,1 --to 1,1", "1,1 Start End"],
    ["table paths 3x2N+1 --from center", /^1,\d+ Start$/],
  ]) {
    await ask(page, line);
    await until(() => marks(page), wanted);
  }
  await ask(page, "count paths - --from a --to c <<EOF\na b\nb c\nc a\nEOF");
  await answers(page, "2");
  await button(page, "End c ✕").click();
  await answers(page, "4");
  await ask(page, "count locks 3x3 --from 1,1");
  await shows(page, ".marks", /Start 1,1/);
  await ask(page, `count goishi ${PUZZLE} --from 4,2`);
  await shows(page, '[data-cell="4,2"]', "S");
});

onPage("a spreadsheet's blank cells are a board, and headings can be told", async (page) => {
  await ask(page, "count paths 2x2");
  await paste(page, "S\t\t\t\n\t#\t\t\n\t\t\t\n\t\t\tE\n");
  await until(() => marks(page), "0,0 Start|1,1 Block|3,3 End");
  await field(page, "Family").selectOption("trees");
  await paste(page, "x,y\nLeeds,York\nYork,Hull\nHull,Leeds\n");
  await shows(page, "form .refusal", /choose First line “headings or a title”/);
  await field(page, "First line").selectOption("yes");
  await button(page, "Use this board").click();
  await answers(page, "3");
});

onPage("a tab that has no use for a setting gives it back", async (page) => {
  await ask(page, "count cuts 3x4 --up-to-symmetry --mod 40");
  await button(page, "Heat map").click();
  await shows(page, ".count .headline", "146");
  await button(page, "Count").click();
  await answers(page, "6");
  await ask(page, "table cycles 2xN --n 3..5 --mod 7");
  await button(page, "Formula").click();
  await commandIs(page, "gridcount formula cycles 2xN");
  await button(page, "Table").click();
  await answers(page, /3 3 4 6 5 3$/);
});

onPage("no drawing of an earlier question is shown or saved", async (page) => {
  await ask(page, "list cycles 18x2 --limit 1");
  await button(page, "Save SVG").waitFor();
  await fill(page, "Columns", "40");
  await button(page, "Cancel").waitFor();
  assert.equal(await page.locator('img.picture, button:text("Save SVG")').count(), 0);
});

onPage("a hint on a lost game points to no stone", async (page) => {
  await ask(page, `hint goishi ${PUZZLE} --moves-made '4,2 2,2 2,3' --rung line`);
  await answers(page, /^You went wrong at pick 3/);
  assert.equal(await page.locator(".hinted, .hint").count(), 0);
});

onPage("a link to something random gives the same again", async (page) => {
  const seen = () => page.locator('#answer[aria-busy="false"]').innerHTML();
  for (const line of ["generate numbrix 6x6", "sample tours 6x6 --samples 3"]) {
    await ask(page, line);
    await page.waitForURL(/seed/);
    const [first, address] = [await seen(), page.url()];
    await link(page, "Locks").click();
    await page.goBack();
    await commandIs(page, /--seed \d+/);
    assert.equal(await seen(), first);
    const other = await page.context().newPage();
    await other.goto(address);
    assert.equal(await other.locator('#answer[aria-busy="false"]').innerHTML(), first);
    await other.close();
  }
});

onPage("a link that is cut anywhere looks damaged", async (page) => {
  for (const line of ["count tours 4x1e12 --mod 1e8", "count cycles - <<'EOF'\n..\n..\n..\nEOF"]) {
    await page.fill("#command", line);
    await button(page, "Run").click();
    await answers(page, /^\d+$/);
    const { hash } = new URL(page.url());
    const answered = await page.evaluate(async (hash) => {
      const cuts = [];
      for (let length = 2; length < hash.length; length++) {
        // A browser limits how often the address may change.
        history.replaceState(null, "", hash.slice(0, length));
        dispatchEvent(new HashChangeEvent("hashchange"));
        await new Promise((resolve) => setTimeout(resolve, 60));
        if (!document.querySelector("#answer").textContent.includes("link looks damaged"))
          cuts.push(location.hash);
      }
      return cuts;
    }, hash);
    assert.deepEqual(answered, []);
  }
  await ask(page, "count cycles - <<EOF\n..\n..\n");
  await answers(page, /looks damaged: no line 'EOF'/);
  await follow(page, "#q=count%20cycles%204x1e1");
  await answers(page, /^\d+$/);
});

onPage("the pad asks for dots, and takes a range in words", async (page) => {
  await link(page, "Locks").click();
  for (const [typed, flag] of [
    ["2 or more", "2.."],
    ["up to 5", "..5"],
    ["3-5", "3..5"],
    ["4 or more", "4.."],
  ]) {
    await fill(page, "Dots", typed);
    await commandIs(page, `gridcount count locks 3x3 --cells ${flag}`);
  }
  for (const place of ["0,0", "0,1", "0,2"]) await cell(page, place).click();
  await answers(page, "Add a dot.");
});

onPage("messages name the page's fields, and no flag", async (page) => {
  for (const [line, words] of [
    ["count paths 3x3 --block 9,9", /Block 9,9: /],
    ["table cycles 2xN --n 0..3", /Values of n: /],
    ["table cycles 2xN --n 1..1e12 --mod 7", /Values of n: .*terms that a page shows/],
    ["table tours 4xN --n 1e12", /digits.* Modulo/],
    ["count paths - <<EOF\n.q\nEOF", /Line 1, column 2/],
    ["count cycles 26x26", /smaller board/],
  ]) {
    await ask(page, line);
    const text = await shows(page, "#answer [role=alert] p:first-of-type", words);
    assert.doesNotMatch(text, /--[a-z]|standard input|file/);
  }
});

onPage("the census lists as many puzzles as it counts, and they can be played", async (page) => {
  await ask(page, "census goishi 3x4");
  await link(page, "Play the 12 puzzles with the fewest stones, 7").click();
  await answers(page, /^12 puzzles/);
  await field(page, "Up to symmetry").check();
  await answers(page, /^3 puzzles\. .*a rotation or a reflection/);
  await page.locator("#answer a").last().click();
  await shows(page, ".standing", /7 stones to take/);
  await answers(page, "1");
});

onPage("keys work in either case, after a choice of family, and reach the end", async (page) => {
  await ask(page, "list paths 4x4 --limit 1");
  await field(page, "Family").focus();
  await field(page, "Family").selectOption("cycles");
  await shows(page, ".count .headline", "213");
  for (const [key, index] of [
    ["L", 212],
    ["b", 211],
    ["F", 0],
    ["N", 1],
  ]) {
    await page.keyboard.press(key);
    await answers(page, new RegExp(`^#${index}\\b`));
  }
  await page.keyboard.press("r");
  await commandIs(page, /^gridcount list cycles /);
  await button(page, "Gallery").click();
  await fill(page, "Go to number", "0");
  await button(page, "Last").click();
  await answers(page, /#212\b.*Showing 21 of 213/);
});
