// What users have kept from any release. A fixture never changes.

import { readFileSync } from "node:fs";
import { answers, field, follow, onPage, shows } from "./browser.js";

const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

onPage("links of version 1 open", async (page) => {
  for (const [hash, answer] of fixture("links-v1.json")) {
    await follow(page, hash);
    await answers(page, new RegExp(answer));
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
