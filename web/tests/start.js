// Serves the built page on loopback, and starts a real browser: Firefox if FIREFOX names one.

import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { preview } from "vite";

export const ROOT = join(import.meta.dirname, "..");

export const IS_FIREFOX = Boolean(process.env.FIREFOX);

function launch() {
  // By WebDriver BiDi, which needs no build of Playwright's own. From 1.65, Playwright sends a
  // command that Firefox 157 lacks.
  if (IS_FIREFOX)
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  assert.ok(process.env.CHROMIUM, "set CHROMIUM to a browser's path, as scripts/test does");
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
  });
}

export async function start() {
  // Below the root, as on many static hosts.
  const server = await preview({ root: ROOT, base: "/some/path/", preview: { port: 0 } });
  const browser = await launch();
  const stop = () => Promise.all([browser.close(), server.close()]);
  return { browser, home: server.resolvedUrls.local[0], stop };
}
