import { answers, ask, button, cell, drag, onPage, shows } from "./browser.js";

onPage("a pattern is drawn, refused a stroke, and numbered", async (page) => {
  await page.getByRole("link", { name: "Locks", exact: true }).click();
  await answers(page, "389112");
  await cell(page, "0,0").click();
  await shows(page, "#beginning .headline", "38042");
  await cell(page, "2,2").click();
  await shows(page, ".refusal", /^Not allowed: .*1,1/);
  await button(page, "Undo").click();
  await cell(page, "1,1").click();
  await shows(page, "#beginning .headline", "64240");
  await button(page, "Clear").click();

  await drag(page, [0, 0], [0, 2], [2, 0], [2, 2]);
  await shows(page, "#beginning .headline", "5");
  const index = await answers(page, /^\d+$/);
  await ask(page, `list locks 3x3 --dots 4..9 --skip ${index} --limit 1 --json`);
  await answers(page, /"cells":\[\[0,0\],\[0,1\],\[0,2\],\[1,1\],\[2,0\],\[2,1\],\[2,2\]\]/);
});
