// The rules that a user states, and a short reference of their language.

import type { JSX } from "preact";
import { CodeBox } from "../../parts/code";
import { takes, valuesOf } from "../../question";
import type { ViewProps } from "../view";
import { restated } from "./marks";

const NAMES: [names: string, meaning: string][] = [
  ["x", "This cell’s value. Outside arrays and colourings, 1 if the solution holds it, or else 0."],
  ["x[0,1]", "The same, 0 rows down and 1 to the right. Any name takes such an offset."],
  ["neighbours", "The list of x at the cells joined to this one."],
  ["row column", "The list of x along this cell’s row, or its column."],
  ["r c", "This cell’s row and column, from 0."],
  ["degree", "How many of the solution’s edges meet here."],
  ["up down left right", "1 if the solution has the edge on that side, or else 0."],
  ["clue", "The number that the Clue tool or a pasted map puts here."],
  ["total(…)", "The sum over all open cells. A rule with a total is checked once."],
  ["sum len min max abs all any set", "As in Python."],
];

const EXAMPLES: [rule: string, meaning: string][] = [
  ["x + x[0,1] + x[1,0] + x[1,1] == 2", "Each 2×2 block sums to 2."],
  ["len(set(row)) == len(row)", "No row repeats a value."],
  ["sum(v != x for v in neighbours) in [1, 2]", "One or two neighbours differ."],
  ["total(x) <= 10", "All cells sum to 10 at most."],
];

function Reference(): JSX.Element {
  return (
    <details class="reference">
      <summary>What a rule can say</summary>
      <p class="note">
        A rule is an expression on whole numbers, as in Python, that must hold at each open cell. It
        is not checked where it names a blocked cell, one off the board, or a clue that is not
        there.
      </p>
      <dl class="names">
        {NAMES.map(([names, meaning]) => (
          <>
            <dt>
              <code>{names}</code>
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
      <dl>
        {EXAMPLES.map(([rule, meaning]) => (
          <>
            <dt>
              <code>{rule}</code>
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </details>
  );
}

export function Rules({ question }: ViewProps): JSX.Element {
  const hasEdges = takes(question.family, "use");
  return (
    <div>
      <CodeBox
        label="Rules, one a line"
        hint={`such as ${hasEdges ? "not (left and right)" : "sum(neighbours) <= 2"}`}
        flag="rule"
        hasLines
        values={valuesOf(question, "rule")}
        withValues={(rule) => restated(question, { rule })}
      />
      <Reference />
    </div>
  );
}
