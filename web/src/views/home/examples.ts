// The questions on the front page.

import { gameOf, SHIPPED } from "../goishi/collection";

export interface Example {
  title: string;
  text: string;
  /** What it states, to be shown as code. */
  rule?: string;
  line: string;
  /** A small drawing, in cells: its size, a line, and dots. */
  art: [cols: number, rows: number, line: string, dots?: string];
  /** Digits for the drawing's cells, a row to a word. */
  digits?: string;
}

const dotsAt = (...places: string[]): string => places.map((place) => `M${place}h0`).join("");

const APART = "x == 0 or sum(neighbours) == 0";
const PAIRED = "x == 0 or sum([x[0,-1], x[0,1], x[-1,1], x[1,-1]]) == 1";
const A297220 = "a(n) = a(n-1) + 6*a(n-2) + 11*a(n-3) + 6*a(n-4) + a(n-5)";
const MINES = "x == 0 and sum(neighbours) == clue";
const MINEFIELD =
  "........ ..22.... ..112... ..2011.. ..30001. ...1101. ........ ........".replaceAll(" ", "\n");

const LINKS = "A B,A C,B C,B D,C E,D E,D F,E F".replaceAll(",", "\n");

export const STATED: Example[] = [
  {
    title: "No two 1s adjacent",
    text: "Fill 8×8 with 0s and 1s. Change the rule, and the count follows each key.",
    rule: APART,
    line: `count arrays 8x8 --rule '${APART}'`,
    art: [6, 4, "", dotsAt("0 0", "2 0", "5 0", "3 1", "1 2", "4 2", "0 3", "3 3")],
  },
  {
    title: "An OEIS recurrence, proved",
    text: "A297220 counts arrays of four columns. Paste its recurrence, and get a proof for every n.",
    rule: "a(n) = a(n-1) + 6*a(n-2) + …",
    line: `formula arrays Nx4 --rule '${PAIRED}' --claim '${A297220}'`,
    art: [4, 4, "M0 0H1M3 1L2 2", dotsAt("0 0", "1 0", "3 1", "2 2")],
  },
  {
    title: "Pentominoes on 3×20",
    text: "The twelve pieces fill the strip in just two ways. See both, or draw tiles of your own.",
    rule: "--tile pentominoes --each-once",
    line: "list tilings 3x20 --tile pentominoes --each-once --up-to-symmetry",
    art: [8, 3, "M1.5 -.5V.5H.5V1.5H1.5V2.5M2.5 -.5V.5H3.5V1.5H2.5V2.5M3.5 1.5H7.5M5.5 -.5V1.5"],
  },
  {
    title: "Minesweeper odds",
    text: "Ten mines lie round these clues. A heat map gives each cell’s exact chance of one.",
    rule: MINES,
    line: `heatmap arrays - --moves king --rule '${MINES}' --rule 'total(x) == 10' <<'EOF'\n${MINEFIELD}\nEOF`,
    art: [5, 4, "", dotsAt("0 0", "3 1", "4 3")],
    digits: ".11.. 111.. ..122 ...1.",
  },
];

export const BUILT_IN: Example[] = [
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
    title: "Loop puzzles",
    text: "Play Slitherlink, Masyu or Numberlink with hints, or set one and see if it is unique.",
    line: "hint masyu 'https://puzz.link/p?mashu/6/6/209106200006'",
    art: [5, 4, "M0 0H2V1H3V0H4V3H1V2H0z", dotsAt("1 0", "4 3", "2 3")],
  },
  {
    title: "A Goishi puzzle",
    text: "Pick up every stone without turning back. There is just one way, and hints to find it.",
    line: gameOf(SHIPPED[0]?.url),
    art: [5, 4, "M0 2H2V0H4", dotsAt("0 2", "2 2", "2 0", "4 0", "4 3", "1 3", "1 1")],
  },
  {
    title: "A network’s reliability",
    text: "Each link works with a chance of 0.9. Mark the places to connect, or drop a graph’s file.",
    line: `probability subgraphs - --connect A --connect F --p 0.9 <<'EOF'\n${LINKS}\nEOF`,
    art: [6, 4, "M0 1L2 0H4L5 2L3 3L1 3L0 1M2 0L1 3M4 0L3 3", dotsAt("0 1", "5 2")],
  },
  {
    title: "Your own board",
    text: "Block cells, draw walls and place the ends. The count follows each click.",
    line: "count paths 7x7 --from top-left --to bottom-right",
    art: [5, 4, "M0 0H2V1H0V3H3V1H4V3", dotsAt("0 0", "4 3")],
  },
];
