// What users have kept from any release. A fixture never changes.

import { readFileSync } from "node:fs";
import { answers, button, field, follow, link, onPage, shows } from "./browser.js";

const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

onPage("links of version 1 open", async (page) => {
  for (const [hash, answer] of fixture("links-v1.json")) {
    await follow(page, hash);
    await answers(page, new RegExp(answer));
  }
});

onPage("links of version 2 open", async (page) => {
  for (const [hash, answer] of fixture("links-v2.json")) {
    await follow(page, hash);
    await answers(page, new RegExp(answer));
  }
});

/** Leaves the page these items, as another visit would have. */
async function withStorage(page, items) {
  await page.evaluate((items) => Object.assign(localStorage, items), items);
  const own = await page.context().newPage();
  await own.goto(page.url());
  return own;
}

onPage("drafts of version 1 open, with their history and what they keep aside", async (first) => {
  const page = await withStorage(first, {
    "gridcount.v1.drafts": JSON.stringify(fixture("drafts-v1.json")),
  });
  await link(page, "Explore").click();
  await answers(page, "6");
  await shows(page, ".aside", /Start, End/);
  await field(page, "Family").selectOption("paths");
  await answers(page, "7");
  for (let steps = 0; steps < 3; steps++) await button(page, "Undo").click();
  await answers(page, "12");
  await link(page, "Goishi Hiroi").click();
  await shows(page, ".aside", /1 stone/);
});

onPage("damaged drafts are passed over", async (first) => {
  for (const damage of [
    "{",
    "7",
    '{"steps":[{"line":1}],"at":9,"latest":{"Explore":{"line":"x"}}}',
  ]) {
    const page = await withStorage(first, { "gridcount.v1.drafts": damage });
    await link(page, "Explore").click();
    await shows(page, ".count .headline", "1770");
  }
});

onPage("games of version 1 go on", async (page) => {
  await page.evaluate((items) => Object.assign(localStorage, items), fixture("storage-v1.json"));
  await page.reload();
  await page.getByRole("link", { name: "Goishi Hiroi" }).click();
  await shows(page, ".standing", "You arrived heading left. 6 stones left.");
  await field(page, "Puzzle 2, solved").waitFor();
});

onPage("damaged storage is a new game", async (page) => {
  const [key] = Object.keys(fixture("storage-v1.json"));
  for (const damage of ["{", "null", '{"picks":[[9,9],"x"]}']) {
    await page.evaluate((item) => localStorage.setItem(...item), [key, damage]);
    await follow(page, "#q=count%20goishi%20https://puzz.link/p?goishi/5/5/vs17r");
    await page.reload();
    await shows(page, ".standing", /9 stones to take/);
  }
});

onPage("pencil puzzles of version 1 go on", async (first) => {
  const page = await withStorage(first, fixture("puzzle-v1.json"));
  await link(page, "Puzzles").click();
  await page.getByRole("gridcell", { name: "0,1 joined to 0,0 and 0,2" }).waitFor();
});
