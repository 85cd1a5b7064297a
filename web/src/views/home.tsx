// The front page: an example for each part.

import type { JSX } from "preact";
import { linkTo } from "../document/address";
import { useCommand } from "../engine/job";
import { gameOf, SHIPPED } from "./goishi/collection";

interface Example {
  title: string;
  text: string;
  line: string;
  /** A small drawing, in cells: its size, a line, and dots. */
  art: [cols: number, rows: number, line: string, dots?: string];
}

const dotsAt = (...places: string[]): string => places.map((place) => `M${place}h0`).join("");

const EXAMPLES: Example[] = [
  {
    title: "4×4 locks",
    text: "How many patterns unlock a phone with sixteen dots? Draw one, and learn its number.",
    line: "count locks 4x4",
    art: [4, 4, "M0 3L1 1L2 2L3 0L1 0", dotsAt("0 3", "1 1", "2 2", "3 0", "2 0", "1 0")],
  },
  {
    title: "Tours on 4×10¹²",
    text: "A board with a trillion columns, and the last eight digits of its count. It is Project Euler’s problem 237.",
    line: "count tours 4x1e12 --from top-left --to bottom-left --mod 1e8",
    art: [
      8,
      4,
      "M0 0H3V1H4V0H7.5M0 3H1V2H0V1H2V3H3V2H4V3H5V1H7.5M7.5 2H6V3H7.5",
      dotsAt("0 0", "0 3"),
    ],
  },
  {
    title: "The 3×n formula",
    text: "Tours between two inner cells of a strip of any length, with a formula that is proved.",
    line: "formula tours 3xN --from 1,1 --to 1,-2",
    art: [6, 3, "M1 1H2V0H0V2H3V0H5V2H4V1", dotsAt("1 1", "4 1")],
  },
  {
    title: "The 46 cuts of 3×4",
    text: "Every way to cut a small board into two pieces, up to rotation and reflection.",
    line: "list cuts 3x4 --up-to-symmetry",
    art: [4, 3, "M.5 -.5V1.5H1.5V.5H2.5V2.5"],
  },
  {
    title: "A Goishi puzzle",
    text: "Pick up every stone without turning back. There is just one way, and hints to find it.",
    line: gameOf(SHIPPED[0]?.url),
    art: [5, 4, "M0 2H2V0H4", dotsAt("0 2", "2 2", "2 0", "4 0", "4 3", "1 3", "1 1")],
  },
  {
    title: "Your own board",
    text: "Block cells, draw walls and place the ends. The count follows each click.",
    line: "count paths 7x7 --from top-left --to bottom-right",
    art: [5, 4, "M0 0H2V1H0V3H3V1H4V3", dotsAt("0 0", "4 3")],
  },
];

function Art({ art: [cols, rows, line, dots] }: Example): JSX.Element {
  const level = Array.from({ length: rows + 1 }, (_, row) => `M-.5 ${row - 0.5}h${cols}`);
  const upright = Array.from({ length: cols + 1 }, (_, col) => `M${col - 0.5} -.5v${rows}`);
  return (
    <svg viewBox={`-0.6 -0.6 ${cols + 0.2} ${rows + 0.2}`} aria-hidden>
      <path class="rules" d={[...level, ...upright].join("")} />
      <path class="line" d={line} />
      {dots && <path class="line ends" d={dots} />}
    </svg>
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
        Exact counts of paths, tours, cuts, lock patterns and puzzles on a grid. Your browser does
        all the work, and nothing is sent anywhere.
      </p>
      <div class="examples">
        {EXAMPLES.map((example) => (
          <a class="card" href={linkTo(example.line)}>
            <Art {...example} />
            <h2>{example.title}</h2>
            <p>{example.text}</p>
          </a>
        ))}
      </div>
    </div>
  );
}
