// The controls of single tabs: what to count by, what to optimise, what to draw, and by what chance.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hrefOf, useEdit } from "../../document";
import { grammar } from "../../engine";
import { CodeBox } from "../../parts/code";
import { Choices, Field, Select } from "../../parts/controls";
import { flagOf, freshSeed, set, takes, valuesOf } from "../../question";
import type { ViewProps } from "../view";
import { restated } from "./marks";

const EXPRESSION = "an expression";
const MOST_SAMPLES = 500;

export function CountBy({ question }: ViewProps): JSX.Element | null {
  const edit = useEdit();
  // The box stays while it is being typed in, even if it is empty.
  const [isTyping, setTyping] = useState(false);
  const { family } = question;
  if (!takes(family, "by")) return null;
  const by = flagOf(question, "by")?.value ?? "";
  const isExpression = isTyping || (by !== "" && !grammar.measures.includes(by));
  const measures = grammar.families[family]?.measures ?? [];
  const choose = (choice: string): void => {
    setTyping(false);
    edit(restated(question, { by: choice === EXPRESSION ? "total(x)" : choice }));
  };
  return (
    <>
      <Select
        label="Count by"
        value={isExpression ? EXPRESSION : by}
        choices={[
          ["", "all together"],
          ...measures,
          ...(takes(family, "rule") ? [EXPRESSION] : []),
        ]}
        onChange={choose}
      />
      {isExpression && (
        <CodeBox
          label="Expression to count by"
          hint="such as total(x != x[0,1])"
          flag="by"
          values={valuesOf(question, "by")}
          withValues={(by) => restated(question, { by })}
          onFocus={setTyping}
        />
      )}
    </>
  );
}

export function Goal({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  return (
    <>
      <Choices
        label="Goal"
        kind="tools"
        choices={[
          ["min", "Least"],
          ["max", "Greatest"],
        ]}
        chosen={flagOf(question, "min") ? "min" : "max"}
        onChoose={(goal) => edit(set(question, { min: false, max: false, [goal]: true }))}
      />
      <div class="fields">
        <Field
          label="How many"
          range={[1, MOST_SAMPLES]}
          value={flagOf(question, "limit")?.value ?? "1"}
          onChange={(limit) => edit(set(question, { limit: limit === "1" ? "" : limit }))}
        />
      </div>
      {takes(question.family, "of") && (
        <CodeBox
          label="Expression to optimise"
          hint="such as total(x * r), or else its size"
          flag="of"
          values={valuesOf(question, "of")}
          withValues={(of) => restated(question, { of })}
        />
      )}
    </>
  );
}

export function Draws({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  return (
    <>
      <button
        type="button"
        class="primary"
        onClick={() => edit(set(question, { seed: freshSeed() }))}
      >
        Draw again
      </button>
      <Field
        label="Samples"
        range={[1, MOST_SAMPLES]}
        value={flagOf(question, "samples")?.value ?? "1"}
        onChange={(samples) => edit(set(question, { samples }))}
      />
      <a href={hrefOf(set(question, { output: "samples.csv" }))}>As a table</a>
    </>
  );
}

export function Chances({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const isExact = flagOf(question, "exact") !== undefined;
  return (
    <div class="fields">
      <Field
        label="Chance of each"
        hint={question.attributes.length > 0 ? "0.99, or an attribute" : "such as 0.99"}
        value={flagOf(question, "p")?.value ?? ""}
        onChange={(p) => edit(set(question, { p }))}
      />
      {question.verb === "probability" && (
        <label class="switch">
          <input
            type="checkbox"
            checked={isExact}
            onChange={() => edit(set(question, { exact: !isExact }))}
          />
          As a fraction
        </label>
      )}
    </div>
  );
}
