// What a user does on the page, and sees there.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX, start } from "./start.js";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
const PATIENCE_MS = 60_000;

let started;
after(async () => (await started)?.stop());

/** A test on a fresh front page. It fails if the console has an error, or a request leaves. */
export function onPage(name, body, options = {}) {
  // Firefox has no stand-in for a phone.
  test(name, { skip: IS_FIREFOX && options.isMobile }, async () => {
    const { browser, home } = await (started ??= start());
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    const troubles = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => troubles.push(String(error.error())));
    context.on("dialog", (dialog) => troubles.push(dialog.message()));
    context.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) troubles.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      if (!url.startsWith(home) && !url.startsWith("data:")) troubles.push(url);
    });
    try {
      const page = await context.newPage();
      await page.goto(home);
      await page.locator("header").waitFor();
      await body(page);
      assert.deepEqual(troubles, []);
    } finally {
      await context.close();
    }
  });
}

export const onPhone = (name, body) => onPage(name, body, PHONE);

export async function follow(page, hash) {
  await page.goto(new URL(hash, page.url()).href);
}

export const ask = (page, line) => follow(page, `#q=${encodeURIComponent(line)}`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const cell = (page, place) => page.locator(`[data-cell="${place}"]`);

export async function fill(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

export async function paste(page, text) {
  if (!(await field(page, "Board as text").isVisible()))
    await page.getByText("Paste a board").click();
  await field(page, "Board as text").fill(text);
  await button(page, "Use this board").click();
}

/** What the board shows on the cells that are not plain. */
export async function marks(page) {
  const labels = await page
    .locator("[data-cell]")
    .evaluateAll((all) => all.map((own) => own.ariaLabel));
  return labels.filter((label) => !label.endsWith(" open")).join("|");
}

/** Waits until `get` gives this text, or text that matches this pattern. */
export async function until(get, wanted) {
  const fits = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const text = await get();
    if (fits(text)) return text;
    assert.ok(Date.now() < deadline, `wanted ${wanted}, and found ${text}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export function shows(page, selector, wanted) {
  return until(async () => (await page.locator(selector).allTextContents()).join().trim(), wanted);
}

export const answers = (page, wanted) => shows(page, '#answer[aria-busy="false"]', wanted);
export const commandIs = (page, wanted) => until(() => page.inputValue("#command"), wanted);

/** The place on the screen of a point between the middles of cells. */
export async function pointAt(page, row, col) {
  await page.locator("[role=grid]").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await cell(page, "0,0").boundingBox();
  return [x + (col + 0.5) * width, y + (row + 0.5) * height];
}

export async function drag(page, ...points) {
  for (const point of points) {
    await page.mouse.move(...(await pointAt(page, ...point)), { steps: 4 });
    if (point === points[0]) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

/** As a finger does it, so that the browser decides whether it scrolls. */
export async function swipe(page, ...points) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...at) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: at.map(([x, y]) => ({ x, y })) });
  await send("touchStart", points[0]);
  for (const [at, [x, y]] of points.slice(1).entries()) {
    const [u, v] = points[at];
    for (let step = 1; step <= 8; step++)
      await send("touchMove", [u + ((x - u) * step) / 8, v + ((y - v) * step) / 8]);
  }
  // At rest, or the browser takes the next tap as one that stops a fling.
  await page.waitForTimeout(200);
  await send("touchEnd");
}
