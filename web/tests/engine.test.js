// The engine with 32-bit addresses and erased families, which no native test has.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answer, bytesOf, randomly, run } from "./engine.js";
import { ROOT } from "./start.js";

// Memory differs from a native run's, and the others take seconds each.
const LEFT_OUT = /--memory|--guess|^oeis|10x10 --up-to-symmetry|generate goishi 5x5/;

test("the commands in the docs print what the docs say", () => {
  const pages = readdirSync(join(ROOT, "../docs")).filter((name) => name.endsWith(".md"));
  const text = pages.map((name) => bytesOf(`docs/${name}`)).join("");
  const shown = [...text.matchAll(/^\$ gridcount (.*)\n(?:\? (\d+)\n)?((?:(?!\$ |```).*\n)*)/gm)];
  let checked = 0;
  for (const [, command, status = "0", printed] of shown) {
    const files = command.match(/(?:docs|collection|tests)\/\S+/g) ?? [];
    if (files.length > 1 || LEFT_OUT.test(command)) continue;
    const [file] = files;
    const ours = run(file ? `${command.replace(file, "-")} <<EOF\n${bytesOf(file)}EOF` : command);
    const out = printed.replace(/^(note|error): .*\n( {2}.*\n *\^\n)?/gm, "");
    assert.equal(ours.status, Number(status), command);
    assert.equal(ours.out.trimEnd(), out.trimEnd(), command);
    checked++;
  }
  assert.ok(checked > 60, `only ${checked}`);
});

test("sizes and numbers around 2^32 are answered or refused", () => {
  const pick = randomly(1);
  const number = () => pick(["2^31", "2^32-1", "2^32", "2^32+2", "2^33+3", "2^64-1"]);
  const families = "paths tours cycles closed-tours cuts regions trees matchings locks goishi zip";
  const statuses = new Set();
  for (let turn = 0; turn < 1500; turn++) {
    const verb = pick(["count", "estimate", "list --limit 2", "solve", "sample", "heatmap"]);
    const board = pick(["3x3", "2x4", "1x1", `${number()}x${number()}`, `65536x65537`]);
    const flag = pick([
      ...["cells", "steps", "parts", "size", "mod", "skip", "memory"].map(
        (name) => `--${name} ${number()}`,
      ),
      `--cells ..${number()}`,
      `--steps ${number()}..`,
      `--block ${number()},0`,
      `--from 0,-${number()}`,
    ]);
    const line = `${verb} ${pick(families.split(" "))} ${board} ${flag}`;
    answer({ op: "read", line });
    statuses.add(run(line).status);
  }
  assert.deepEqual([...statuses].sort(), [0, 1, 2, 3]);
});

test("a need of more memory than 32 bits can address is told as it is", () => {
  for (const question of ["paths 27x40", "cycles 26x26", "cycles 24x24 --by cells", "locks 6x6"]) {
    const { memory_bytes, fits } = JSON.parse(run(`estimate ${question} --json`).out);
    assert.ok(!fits && memory_bytes > 5e10, `${question}: ${memory_bytes}`);
  }
});

test("no number is cut to 32 bits", () => {
  const [modulus, length] = [2n ** 64n + 13n, 2n ** 32n + 2n];
  for (const [line, count] of [
    [`cycles 2x${length} --mod ${modulus}`, (length * (length - 1n)) / 2n],
    ["cycles 3x3 --cells 2^32+4", 0],
    ["cycles 3x3 --cells ..2^32+4", 13],
    ["paths 3x3 --steps 2^32+1", 0],
    ["locks 2x2 --dots 2^32+2", 0],
    ["cuts 2x2 --size ..2^32+1", 6],
    ["forests 1x41", 2n ** 40n],
  ]) {
    assert.deepEqual(run(`count ${line}`), { status: 0, out: `${count}\n` }, line);
  }
});

test("an estimate is for the page's own speed", () => {
  // The command forecasts 2.7 s, and the page has measured many times that.
  assert.ok(JSON.parse(run("estimate locks 5x5 --json").out).seconds > 15);
});
