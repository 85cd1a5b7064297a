// The page's engine, without a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runnerImport } from "vite";
import { ROOT } from "./start.js";

export const bytesOf = (path) => readFileSync(join(ROOT, "..", path));
const { Engine } = (await runnerImport(join(ROOT, "src/engine/wasm.ts"))).module;
const engine = new Engine(new WebAssembly.Module(bytesOf("target/gridcount.wasm")));

/** As the command would exit. */
const STATUSES = { NoSolution: 1, Rejected: 1, BadInput: 2, OverBudget: 3, OverLimit: 3 };

export function answer(request) {
  const events = [];
  engine.answer(request, (event) => events.push(event));
  const { kind, problem = [] } = events.at(-1).fault ?? {};
  const status = kind ? STATUSES[kind] : 0;
  assert.doesNotMatch(problem.join(""), /the engine stopped/, JSON.stringify(request));
  return { status, out: events.map((event) => event.out ?? "").join("") };
}

export const run = (line) => answer({ op: "run", line });

export function randomly(seed) {
  return (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
}
