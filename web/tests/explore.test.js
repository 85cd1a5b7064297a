import assert from "node:assert/strict";
import {
  answers,
  ask,
  button,
  cell,
  commandIs,
  drag,
  field,
  fill,
  onPage,
  pointAt,
  saved,
  shows,
} from "./browser.js";

const CORNERS = "--from top-left --to bottom-right";
const picture = (page) => page.locator("#answer img").getAttribute("src");

onPage("a board drawn by clicks is counted and stepped through", async (page) => {
  await page.getByRole("heading", { name: "Your own board" }).click();
  await button(page, "Clear").click();
  await fill(page, "Rows", "3");
  await fill(page, "Columns", "3");
  await button(page, "Start").click();
  await cell(page, "0,0").click();
  await button(page, "End").click();
  await cell(page, "2,2").click();
  await answers(page, "12");
  await button(page, "Block").click();
  await cell(page, "0,2").click();
  await answers(page, "7");
  await commandIs(page, /^gridcount count paths 3x3 --from \S+ --to \S+ --block \S+$/);

  await button(page, "One by one").click();
  const pictures = new Set();
  for (let index = 0; index < 7; index++) {
    await answers(page, new RegExp(`^#${index}\\b`));
    pictures.add(await picture(page));
    await page.keyboard.press("Space");
  }
  assert.equal(pictures.size, 7);
  await answers(page, /^#6\b/);
  await button(page, "Back").click();
  await answers(page, /^#5\b/);
  await fill(page, "Go to number", "2");
  await answers(page, /^#2\b/);
  assert.equal(await picture(page), [...pictures][2]);
  assert.match(await saved(page, "Save SVG"), /^<svg /);
  await button(page, "Random").click();
  await answers(page, /^#[0-6]\b/);
});

onPage("a drag draws walls, and a zero comes with its reason", async (page) => {
  await ask(page, `count paths 3x3 ${CORNERS}`);
  await button(page, "Wall").click();
  await drag(page, [0, 0.5], [1, 0.5]);
  await answers(page, "3");
  await page.mouse.click(...(await pointAt(page, 2, 0.45)));
  await answers(page, "0");
  await shows(page, ".fault.none", /^There is no solution: .*(reach|cut off|connected|apart)/);
});

onPage("a gallery, up to symmetry, and a heat map", async (page) => {
  await ask(page, "count cuts 3x4");
  await answers(page, "146");
  await button(page, "Gallery").click();
  await answers(page, /Showing 48 of 146/);
  await field(page, "Up to symmetry").check();
  await answers(page, /Showing 46 of 46/);
  assert.equal(await page.locator("#answer img").count(), 46);
  await field(page, "Family").selectOption("cycles");
  await button(page, "Heat map").click();
  await shows(page, ".count .headline", "40");
  assert.match(await saved(page, "Save heatmap.svg"), /^<svg /);
});

onPage("a strip has a table and a proof", async (page) => {
  await ask(page, "count tours 4x10 --from top-left --to bottom-left");
  await answers(page, "2329");
  await fill(page, "Columns", "N");
  await answers(page, /2\*a\(n-1\) \+ 2\*a\(n-2\) - 2\*a\(n-3\) \+ a\(n-4\)/);
  const proof = await saved(page, "Save the proof");
  await button(page, "Table").click();
  await answers(page, / 10 2329$/);
  await ask(page, `verify - <<EOF\n${proof}\nEOF`);
  await answers(page, /^(verified|proved|valid)/i);
});

onPage("a pasted board is counted, and can be edited and shared", async (page) => {
  await ask(page, `count paths 2x2 ${CORNERS}`);
  await page.getByText("Paste a board").click();
  await field(page, "Board as text").fill("S..\r\n...\r\n..E");
  await button(page, "Use this board").click();
  await answers(page, "12");
  await cell(page, "1,1").click();
  await answers(page, "2");
  await page.waitForURL(/block/);
  await page.reload();
  await answers(page, "2");
});

onPage("a keyboard alone draws a board", async (page) => {
  await ask(page, `count paths 3x3 ${CORNERS}`);
  await answers(page, "12");
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  for (let tabs = 0; !(await page.locator("[data-cell]:focus").count()); tabs++) {
    assert.ok(tabs < 30);
    await press("Tab");
  }
  await press("ArrowDown ArrowRight Enter");
  await answers(page, "2");
  await press("ArrowUp Shift+ArrowRight");
  await answers(page, "1");
  await press("Space");
  await answers(page, /^#0\b/);
});
