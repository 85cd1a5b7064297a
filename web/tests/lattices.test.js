// Other lattices, boxes and layers, and the catalogue of OEIS entries.

import assert from "node:assert/strict";
import { answers, ask, button, commandIs, field, fill, link, onPage, shows } from "./browser.js";

const picture = (page) => page.getByAltText("The board");

onPage("a triangle, from the settings", async (page) => {
  await ask(page, "count closed-tours 5x5");
  assert.equal(await picture(page).count(), 0);
  await field(page, "Moves").selectOption("triangular");
  await field(page, "Cells to keep").fill("c <= r");
  await shows(page, ".count .headline", "26");
  assert.equal(await picture(page).count(), 1);
  await commandIs(page, "gridcount count closed-tours 5x5 --moves triangular --where 'c <= r'");
});

onPage("leapers add up, and a faulty one is refused", async (page) => {
  await ask(page, "count closed-tours 4x6");
  await fill(page, "Leapers", "0,1 0,2");
  await shows(page, ".count .headline", "7298202");
  await fill(page, "Leapers", "0,0");
  await shows(page, ".refusal", /goes nowhere/);
});

onPage("layers make a strip, and their cells are typed", async (page) => {
  await ask(page, "count closed-tours 2x2");
  await fill(page, "Layers", "2");
  await shows(page, ".count .headline", "6");
  await fill(page, "Block", "0,0");
  await shows(page, ".refusal", /which layer/);
  await fill(page, "Block", "0,0@0 0,1@0");
  await shows(page, ".count .headline", "1");
  await fill(page, "Block", "");
  await fill(page, "Layers", "N");
  await answers(page, /recurrence/);
});

onPage("a box has three sides", async (page) => {
  await ask(page, "count tours 3x3x3");
  await shows(page, ".count .headline", "2480304");
  await fill(page, "Depth", "1");
  await shows(page, ".count .headline", "20");
});

onPage("the catalogue is searched, and an entry opens as a question", async (page) => {
  await ask(page, "count cycles 2x2");
  await link(page, "OEIS").click();
  await button(page, "Refuted").click();
  await field(page, "Search").fill("A197230");
  await answers(page, /1 sequence\..*a\(23\) is 1327965802062332/s);
  await link(page, "A conjecture").click();
  await answers(page, /refuted|fails/i);
  await ask(page, "oeis A003733");
  await link(page, "A003733").click();
  await answers(page, /508805/);
  await shows(page, ".entry", /A003733/);
});
