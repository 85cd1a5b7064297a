import assert from "node:assert/strict";
import {
  answers,
  ask,
  button,
  commandIs,
  field,
  fill,
  link,
  onPage,
  pointAt,
  saved,
  shows,
} from "./browser.js";

const ROADS = "source,target,km\n<b>,Ely,2.5\nEly,Rye,4\n<b>,Rye,7\nRye,Wem,1\nEly,Wem,9\n";

async function drop(page, bytes) {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const files = new DataTransfer();
      files.items.add(new File([new Uint8Array(bytes)], "roads.csv"));
      return files;
    },
    [...bytes],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

onPage("a dropped graph is drawn, marked and answered", async (page) => {
  await ask(page, "count paths 3x3");
  await answers(page, "322");
  await drop(page, [0x61, 0xff]);
  await shows(page, ".refusal", /UTF-8/);
  await drop(page, Buffer.from(ROADS));
  await button(page, "<b>").click();
  await button(page, "End").click();
  await button(page, "Wem").click();
  await answers(page, "4");
  await field(page, "Weights").selectOption("km");
  await field(page, "Count by").selectOption("weight");
  await answers(page, /7\.5 1 8 1 11\.5 1 20 1/);
  await fill(page, "Cost", "up to 8");
  await answers(page, /^2 /);
  await button(page, "Wall").click();
  await button(page, "Ely to Rye").press("Enter");
  await answers(page, /^1 /);
});

onPage("a file's edges can be one-way, and have chances", async (page) => {
  await ask(page, `count cycles - <<'EOF'\n${ROADS}EOF`);
  await answers(page, "3");
  await field(page, "Edges").selectOption("arcs");
  await button(page, "Use this board").click();
  await shows(page, ".board", /4 vertices and 5 arcs/);
  await shows(page, ".count .headline", "0");
  await ask(page, `count subgraphs - --connected <<'EOF'\n${ROADS}EOF`);
  await button(page, "Chance").click();
  await answers(page, "0.97686");
  await fill(page, "Chance of each", "0.5");
  await field(page, "As a fraction").click();
  await answers(page, "7/16");
});

onPage("an edge of a grid is made one-way by a click", async (page) => {
  await ask(page, "count paths 2x2 --from 0,0 --to 1,1");
  await button(page, "One way").click();
  await page.mouse.click(...(await pointAt(page, 0, 0.6)));
  await answers(page, "1");
  await commandIs(page, /--one-way 0,1:0,0$/);
});

onPage("samples are saved as a table", async (page) => {
  await ask(page, "sample cuts 2x2 --samples 2 --seed 1");
  await link(page, "As a table").click();
  assert.match(await saved(page, "Save samples.csv"), /^plan,row,col,district\n0,0,0,0\n/);
});
