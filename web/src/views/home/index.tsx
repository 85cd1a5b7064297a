// The front page: an example for each part.

import type { JSX } from "preact";
import { linkTo } from "../../document/address";
import { useCommand } from "../../engine/job";
import { BUILT_IN, type Example, STATED } from "./examples";

function Art({ art: [cols, rows, line, dots], digits }: Example): JSX.Element {
  const level = Array.from({ length: rows + 1 }, (_, row) => `M-.5 ${row - 0.5}h${cols}`);
  const upright = Array.from({ length: cols + 1 }, (_, col) => `M${col - 0.5} -.5v${rows}`);
  return (
    <svg viewBox={`-0.6 -0.6 ${cols + 0.2} ${rows + 0.2}`} aria-hidden>
      <path class="rules" d={[...level, ...upright].join("")} />
      <path class="line" d={line} />
      {dots && <path class="line ends" d={dots} />}
      {digits
        ?.split(" ")
        .map((row, y) =>
          [...row].map((digit, x) => digit !== "." && <text {...{ x, y }}>{digit}</text>),
        )}
    </svg>
  );
}

function Card(example: Example): JSX.Element {
  return (
    <a class="card" href={linkTo(example.line)}>
      <Art {...example} />
      <h3>{example.title}</h3>
      <p>{example.text}</p>
      {example.rule && <code>{example.rule}</code>}
    </a>
  );
}

/** A browser optimises only code that has run. Odd and even sides each have some of their own. */
const WARM_UP = "table paths NxN --from top-left --to bottom-right --n 12..13 --json";

export function Home(): JSX.Element {
  useCommand(WARM_UP);
  return (
    <div class="home">
      <h1>How many ways?</h1>
      <p>
        Exact counts of arrays, tilings, paths, cuts and puzzles on a grid. Your browser does all
        the work, and nothing is sent anywhere.
      </p>
      <h2>State the rule, and get the count and the proof</h2>
      <div class="examples stated">
        {STATED.map((example) => (
          <Card {...example} />
        ))}
      </div>
      <h2>Routes, cuts, locks and puzzles</h2>
      <div class="examples">
        {BUILT_IN.map((example) => (
          <Card {...example} />
        ))}
      </div>
    </div>
  );
}
