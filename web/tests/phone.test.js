import assert from "node:assert/strict";
import {
  answers,
  ask,
  button,
  cell,
  commandIs,
  field,
  link,
  onPhone,
  paste,
  PHONE,
  pointAt,
  shows,
  swipe,
  until,
} from "./browser.js";

const CORNERS = "--from top-left --to bottom-right";

/** Waits until all of it is on the screen. */
function isInView(page, selector) {
  const look = () =>
    page.locator(selector).evaluate((own) => {
      const { top, bottom, height } = own.getBoundingClientRect();
      return String(height > 0 && top > -1 && bottom < innerHeight + 1);
    });
  return until(look, "true");
}

onPhone("a swipe scrolls, a tap marks, and the count stays in view", async (page) => {
  await ask(page, `count paths 6x6 ${CORNERS}`);
  await answers(page, "1262816");
  await swipe(page, await pointAt(page, 4, 2), await pointAt(page, 1, 2));
  await until(() => page.evaluate(() => String(scrollY > 50)), "true");
  await commandIs(page, `gridcount count paths 6x6 ${CORNERS}`);
  await ask(page, `count paths 3x3 ${CORNERS}`);
  await cell(page, "1,1").tap();
  await shows(page, ".glance", "Solutions: 2");
  await button(page, "Wall").tap();
  await page.touchscreen.tap(...(await pointAt(page, 0, 0.45)));
  await shows(page, ".glance", "Solutions: 1");
  await isInView(page, ".glance");
  await paste(page, "S.\n.E");
  await shows(page, ".glance", "Solutions: 2");
  await isInView(page, ".grid");
});

onPhone("a finger draws a pattern, and a new puzzle comes into view", async (page) => {
  await link(page, "Locks").tap();
  await answers(page, "389112");
  const corners = [];
  for (const corner of [
    [0, 0],
    [0, 2],
    [2, 0],
    [2, 2],
  ])
    corners.push(await pointAt(page, ...corner));
  await swipe(page, ...corners);
  await shows(page, ".glance", /^5 begin so\. Yours is \d/);
  await link(page, "Goishi Hiroi").click();
  await button(page, "Generate").tap();
  await shows(page, ".standing", /22 stones/);
  await isInView(page, ".grid");
  await field(page, "Link or map").fill("oo\n.o");
  await button(page, "Open").tap();
  await shows(page, ".standing", /3 stones/);
  await isInView(page, ".grid");
});

onPhone("no view is wider than a phone, even with large text", async (page) => {
  for (const line of [
    `count paths 12x12 ${CORNERS} --by cells`,
    "list cuts 3x4",
    "formula closed-tours 6xN",
    "count locks 4x4",
    "count goishi https://puzz.link/p?goishi/5/5/vs17r",
    "grade goishi https://puzz.link/p?goishi/10/10/tvfvtkjvfvfqvnvtrvil",
    "census goishi 4x4",
    "census goishi 3x4 --list",
    "--help",
  ]) {
    await ask(page, line);
    await commandIs(page, `gridcount ${line}`);
    await answers(page, /\w/);
    for (const size of ["100%", "200%"]) {
      const width = await page.evaluate((size) => {
        document.documentElement.style.fontSize = size;
        return document.documentElement.scrollWidth;
      }, size);
      assert.equal(width, PHONE.viewport.width, `${line}, at ${size}`);
    }
  }
});
