// Serves the built page on loopback, and starts a real Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const ROOT = join(import.meta.dirname, "..");

export async function start() {
  assert.ok(process.env.CHROMIUM, "set CHROMIUM to a browser's path, as scripts/test does");
  // Below the root, as on many static hosts.
  const server = await preview({ root: ROOT, base: "/some/path/", preview: { port: 0 } });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
  });
  const stop = () => Promise.all([browser.close(), server.close()]);
  return { browser, home: server.resolvedUrls.local[0], stop };
}
