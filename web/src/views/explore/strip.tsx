// A board that grows with N: its proved formula, and its table.

import type { ComponentChildren, JSX } from "preact";
import { hrefOf, useEdit } from "../../document";
import { printed, useCommand } from "../../engine/job";
import type { Formula, Question } from "../../engine/types";
import { Choices, Save } from "../../parts/controls";
import { rowsOf, Table } from "../../parts/figures";
import { Result } from "../../parts/result";
import { FlagControl } from "../../parts/flag";
import { ask, set, write } from "../../question";
import { InCatalogue } from "../catalogue";
import type { ViewProps } from "../view";
import { Claim, Judged, verdictOf } from "./claim";

/** A longer line is folded away, and left as plain text. */
const LONGEST_SET = 600;

/** Raises the exponents. The plain signs stay in the text, for copying and for screen readers. */
function typeset(text: string): ComponentChildren {
  const unseen = (sign: string): JSX.Element => <span class="unseen">{sign}</span>;
  return text.split(/(\^\([^()]*\)|\^\w+|\*|>=)/).map((piece) => {
    if (piece === "*") return <span class="times">{unseen(piece)}</span>;
    if (piece === ">=") return <span class="at-least">{unseen(piece)}</span>;
    if (piece.startsWith("^("))
      return (
        <>
          {unseen("^(")}
          <sup>{piece.slice(2, -1)}</sup>
          {unseen(")")}
        </>
      );
    return piece.startsWith("^") ? (
      <>
        {unseen("^")}
        <sup>{piece.slice(1)}</sup>
      </>
    ) : (
      piece
    );
  });
}

function recurrenceOf({ recurrence }: Formula): string {
  const terms = recurrence.map((coefficient, at) => {
    const [sign, size] = coefficient.startsWith("-")
      ? ["-", coefficient.slice(1)]
      : ["+", coefficient];
    return size === "0" ? [] : [sign, `${size === "1" ? "" : `${size}*`}a(n-${at + 1})`];
  });
  const [sign, first = "0", ...rest] = terms.flat();
  return [(sign === "-" ? sign : "") + first, ...rest].join(" ");
}

function entriesOf(formula: Formula): [label: string, text: string][] {
  const { closed_form: closed, initial, first_n: first } = formula;
  const entries: [string, string][] = [
    ["closed form", closed ? `a(n) = ${closed} for n >= ${formula.closed_form_from}` : ""],
    ["recurrence", `a(n) = ${recurrenceOf(formula)} for n >= ${formula.valid_from}`],
    ["order", String(formula.recurrence.length)],
    ["initial terms", initial.map((term, at) => `a(${first + at}) = ${term}`).join(", ")],
    ["generating function", formula.generating_function],
    ["growth rate", String(formula.growth)],
    ["proof", formula.proof],
  ];
  return entries.filter(([, text]) => text);
}

function Proved({ question }: ViewProps): JSX.Element {
  const job = useCommand(write(set(question, { certificate: "proof.json", json: true })));
  const formula = printed<Formula>(job);
  const entries = formula ? entriesOf(formula) : [];
  const entry = ([label, text]: [string, string]): JSX.Element => (
    <div class={label.replaceAll(" ", "-")}>
      <dt>{label} </dt>
      <dd>{text.length > LONGEST_SET ? <pre tabIndex={0}>{text}</pre> : typeset(text)} </dd>
    </div>
  );
  const verdict = formula?.claim;
  // A claim that is refuted fails the command, but is an answer here.
  const shown = verdict ? { ...job, state: "done" as const, fault: undefined } : job;
  const glance = verdict ? verdictOf(verdict) : entries[0]?.[1];
  return (
    <>
      <Claim question={question} />
      <Result job={shown} command={write(question)} isAnswer glance={glance}>
        {verdict && <Judged verdict={verdict} />}
        <dl class="formula">{entries.map(entry)}</dl>
      </Result>
      {job.files.map((file) => (
        <div class="row apart">
          <p class="note">
            <code>gridcount verify {file.name}</code> checks the proof.
          </p>
          <Save file={file} label="Save the proof" />
        </div>
      ))}
    </>
  );
}

function Terms({ question, isAnswer }: { question: Question; isAnswer: boolean }): JSX.Element {
  const job = useCommand(write(question));
  return (
    <Result
      job={isAnswer ? job : { ...job, notes: [] }}
      command={write(question)}
      isAnswer={isAnswer}
      isPartial
      glance={
        isAnswer
          ? rowsOf(job.out.slice(0, 400))
              .map((row) => row[1])
              .join(", ")
          : undefined
      }
    >
      {job.out && <Table heads={["n", "a(n)"]} rows={rowsOf(job.out)} />}
    </Result>
  );
}

export function Strip({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const isTable = question.verb === "table";
  const isArray = isTable && question.sides?.some((side) => side.includes("M"));
  return (
    <>
      <Choices
        label="Show"
        kind="tabs"
        choices={[
          ["formula", "Formula"],
          ["table", "Table"],
        ]}
        chosen={question.verb}
        onChoose={(verb) => edit(ask(question, verb))}
      />
      {isTable ? (
        <div class="fields">
          <FlagControl question={question} name="n" hint="such as 1 to 30" />
          <FlagControl question={question} name="mod" hint="such as 1e9+7" />
          <FlagControl question={question} name="up-to-symmetry" />
          <FlagControl question={question} name="up-to-renaming" />
        </div>
      ) : (
        <Proved question={question} />
      )}
      {!isTable && <h2>The first terms</h2>}
      <Terms question={isTable ? question : ask(question, "table")} isAnswer={isTable} />
      {isArray && <a href={hrefOf(set(question, { style: "array" }))}>As a square array</a>}
      <InCatalogue line={write(ask(question, "table"))} />
    </>
  );
}
