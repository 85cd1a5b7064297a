import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { answers, commandIs, onPage, shows } from "./browser.js";
import { ROOT } from "./start.js";

const EXAMPLES = {
  "No two 1s adjacent": "660647962955",
  "An OEIS recurrence, proved": /claim is proved, from n = 6/,
  "Pentominoes on 3×20": /Showing 2 of 2/,
  "4×4 locks": "4350069824940",
  "Tours on 4×10¹²": "15836928",
  "The 3×n formula": /2\^\(n-2\) - 2.*proof From n/s,
  "The 46 cuts of 3×4": /Showing 46 of 46/,
  "A Goishi puzzle": "1",
  "Your own board": "575780564",
};

for (const [title, answer] of Object.entries(EXAMPLES)) {
  onPage(`the example "${title}" takes one click`, async (page) => {
    await page.getByRole("heading", { name: title }).click();
    await answers(page, answer);
    await commandIs(page, /^gridcount \w+ \w+ \S/);
    await page.goBack();
    await shows(page, "h1", "How many ways?");
  });
}

onPage('the example "Minesweeper odds" takes one click', async (page) => {
  await page.getByRole("heading", { name: "Minesweeper odds" }).click();
  await shows(page, ".count .headline", "90");
});

test("the page, but for the catalogue that it fetches on demand, is at most 1.8 MB, compressed", () => {
  const files = readdirSync(join(ROOT, "dist"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".jsonl"))
    .map((entry) => join(entry.parentPath, entry.name));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(files.some((file) => file.endsWith(".wasm")));
  assert.ok(bytes <= 1_800_000, `${bytes} bytes`);
});
