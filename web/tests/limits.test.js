import assert from "node:assert/strict";
import {
  answers,
  ask,
  button,
  commandIs,
  field,
  fill,
  follow,
  onPage,
  saved,
  shows,
} from "./browser.js";

onPage("a long count shows progress, leaves the page alive, and is cancelled", async (page) => {
  await ask(page, "count cycles 18x400");
  await page.locator("progress[value]").waitFor();
  await shows(page, ".working pre", "gridcount count cycles 18x400");
  await button(page, "Wall").click();
  await page.getByText("along the lines between cells").waitFor();
  await button(page, "Cancel").click();
  await answers(page, /^Cancelled\./);
  await button(page, "Run again").click();
  await button(page, "Cancel").waitFor();
  await fill(page, "Rows", "2");
  await answers(page, String((400 * 399) / 2));
});

onPage("a question too big for a browser gives its command", async (page) => {
  for (const line of ["count cycles 26x26", "count locks 5x6", "census goishi 5x6"]) {
    await ask(page, line);
    await answers(page, new RegExp(`^Too big for a browser.*gridcount ${line}$`));
  }
});

onPage("a bad link gets a message", async (page) => {
  for (const [hash, message] of [
    ["#q=count%20pahts%203x3", /pahts.*paths/s],
    ["#q=count%20paths%203x3%20--block%209,9", /9,9/],
    ["#q=count%20paths%20'3x3", /quot/],
    ["#q=count%20paths%20board.txt", /no such board/],
    ["#q=count%20goishi%20https://puzz.link/p?goishi/5", /link|URL/],
    ["#q=%E0%A4%A", /cannot be answered/],
    ["#nonsense", /nonsense/],
  ]) {
    await follow(page, hash);
    await shows(page, "#answer [role=alert]", message);
  }
  await page.fill("#command", "gridcount count cycles 3x3");
  await page.keyboard.press("Enter");
  await answers(page, "13");
});

onPage("pasted text and links stay text", async (page) => {
  const markup = "<img/src=x/onerror=alert(1)>&amp";
  await ask(page, `count '${markup}' 3x3`);
  await answers(page, /<img\/src=x/);
  await ask(page, "list cycles 2x2 --limit 1");
  await page.getByText("Paste a board").click();
  await field(page, "Board as text").fill(`a b\nb ${markup}\n${markup} a\n`);
  await button(page, "Use this board").click();
  await commandIs(page, /onerror/);
  await page.locator('#answer[aria-busy="false"] img').waitFor();
  assert.equal(await page.locator("[onerror]").count(), 0);
  assert.doesNotMatch(await saved(page, "Save SVG"), /<img/);
});
