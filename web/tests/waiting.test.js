// Nothing waits behind other work.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";
import { answers, ask, button, cell, field, fill, link, onPage, shows } from "./browser.js";
import { run } from "./engine.js";
import { ROOT } from "./start.js";

const generator = (page) => page.locator("form", { hasText: "A new puzzle" });

/** Without Enter. */
async function type(page, name, text) {
  await field(page, name).selectText();
  await page.keyboard.type(text);
}

onPage("a long Generate holds up no hint, and its Cancel stops it alone", async (page) => {
  await link(page, "Goishi Hiroi").click();
  await fill(page, "Stones", "60");
  await button(page, "Generate").click();
  await generator(page).getByRole("progressbar").waitFor();
  await button(page, "Hint").click();
  await shows(page, ".hint", /keeps only/);
  assert.equal(await generator(page).getByRole("progressbar").count(), 1);

  // The answers of a full board are a second long job.
  await ask(page, "count goishi 5x6");
  await button(page, "Cancel").nth(1).click();
  await generator(page).getByText("Cancelled").waitFor();
  assert.equal(await page.locator("#answer").getAttribute("aria-busy"), "true");
});

onPage("a puzzle that comes after a move waits to be opened", async (page) => {
  await link(page, "Goishi Hiroi").click();
  await answers(page, "1");
  await page.evaluate(async () => {
    document.querySelector("form .fields > button").click();
    await new Promise((resolve) => setTimeout(resolve));
    document.querySelector('[data-cell="4,2"]').click();
  });
  await button(page, "Open it").waitFor();
  await shows(page, ".standing", /8 stones left/);
  await button(page, "Open it").click();
  await shows(page, ".standing", /22 stones to take/);
  await button(page, "Undo").click();
  await cell(page, "4,2").and(page.locator(".taken")).waitFor();
});

onPage("Generate takes the stones that are shown, or none", async (page) => {
  await link(page, "Goishi Hiroi").click();
  await type(page, "Stones", "5");
  await button(page, "Generate").click();
  await shows(page, "form .refusal", /^Stones: write a whole number from 7/);
  assert.equal(await generator(page).locator(".result").count(), 0);
  await fill(page, "Side", "6");
  await field(page, "Grade").selectOption("reach");
  assert.equal(await field(page, "Stones").inputValue(), "12");
  await type(page, "Stones", "11");
  await button(page, "Generate").click();
  await shows(page, ".standing", /11 stones to take/);
});

test("the stones that follow each side and grade make a puzzle", async () => {
  const { SIDES, sideFor, stonesFor } = (
    await runnerImport(join(ROOT, "src/views/goishi/recipe.ts"))
  ).module;
  for (const grade of ["", "reach", "dead", "probe", "search"]) {
    for (let wanted = SIDES[0]; wanted <= SIDES[1]; wanted++) {
      const side = sideFor(wanted, grade);
      const line = `generate goishi ${side}x${side} --stones ${stonesFor(side, grade)} --seed 1`;
      assert.equal(run(grade ? `${line} --grade ${grade}` : line).status, 0, `${line} ${grade}`);
    }
  }
});

onPage("Run asks an unchanged command again", async (page) => {
  await page.fill("#command", "count cycles 18x400");
  await button(page, "Run").click();
  await button(page, "Cancel").click();
  await answers(page, /^Cancelled/);
  await button(page, "Run").click();
  await button(page, "Cancel").waitFor();
});
