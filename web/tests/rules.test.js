import assert from "node:assert/strict";
import { answers, ask, button, commandIs, field, onPage, onPhone, shows } from "./browser.js";

const RULES = "Rules, one a line";
const CLAIM = "A claim to prove or refute, as the OEIS writes it";

onPage("the count follows a rule, and a fault is marked in its place", async (page) => {
  await ask(page, "count arrays 3x3");
  await answers(page, "512");
  await field(page, RULES).fill("x + x[0,1] < 2\nx + x[1,0] < 2");
  await answers(page, "63");
  await commandIs(page, /--rule 'x \+ x\[0,1\] < 2' --rule 'x \+ x\[1,0\] < 2'/);

  await field(page, RULES).fill("x + x[0,1] < 2\n  sum(neigbours) < 2");
  await shows(page, ".code mark", "neigbours");
  await shows(page, ".code .refusal", /^Line 2: .*nearest is neighbours/);
  // This one shows only on the board.
  await field(page, RULES).fill("x + up < 2");
  await shows(page, ".code mark", "up");
  await field(page, RULES).fill("x < <b>1</b>");
  assert.equal(await page.locator(".code b").count(), 0);
  await field(page, RULES).fill("total(x) == 1");
  await answers(page, "9");
  assert.equal(await page.locator(".code mark").count(), 0);
});

async function drawTile(page) {
  await ask(page, "count tilings 2x6 --tile 2x2");
  await answers(page, "1");
  await page.getByText("Choose or draw tiles").click();
  const pad = page.getByRole("grid", { name: "New tile" });
  for (const place of ["2,2", "2,3", "3,2"]) await pad.locator(`[data-cell="${place}"]`).click();
  await button(page, "Add this tile").click();
  await commandIs(page, /--tile 2x2 --tile '##\/#\.'/);
  await button(page, "Remove 2x2").click();
  await answers(page, "4");
  await button(page, "I3").click();
  await answers(page, "11");
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
}

onPage("tiles are drawn, picked and removed", drawTile);
onPhone("tiles are drawn on a phone", drawTile);

onPage("a claim is proved, or refuted at its first fault", async (page) => {
  await ask(page, "formula tilings 2xN --tile dominoes");
  await field(page, CLAIM).fill("a(n) = a(n-1) + a(n-2)");
  await shows(page, ".verdict", /proved, from n = 3 on/);
  await field(page, CLAIM).fill("a(n) = n");
  await shows(page, ".verdict", /refuted at n = 4\. The count is 5 The claim gives 4/);
  await field(page, CLAIM).fill("a(n) = floor(n/2)");
  await shows(page, ".code mark", "floor");
});

onPage("a clue is put on a cell, and a rule reads it", async (page) => {
  await ask(page, "count arrays 2x2 --moves king --rule 'x == 0 and sum(neighbours) == clue'");
  await answers(page, "16");
  await button(page, "Clue").click();
  await button(page, "2").click();
  await page.locator('[data-cell="0,0"]').click();
  await answers(page, "3");
  await commandIs(page, /--clue \S+=2/);
});
