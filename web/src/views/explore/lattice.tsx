// The lattice of a board: its moves, its wraps, its layers and its shape.

import type { JSX } from "preact";
import { useEdit } from "../../document";
import { atOnce, grammar } from "../../engine";
import { CodeBox } from "../../parts/code";
import { Field, Select } from "../../parts/controls";
import { Picture } from "../../parts/figures";
import { whyNot } from "../../parts/flag";
import { LABELS } from "../../parts/words";
import { flagOf, set, takes, valuesOf, write } from "../../question";
import type { ViewProps } from "../view";
import { restated, suited } from "./marks";

/** A drawing of the board, where the editor's squares do not show what it is. */
export function BoardPicture({ question }: ViewProps): JSX.Element | null {
  const svg = atOnce({ op: "board", line: write(question) }).value;
  return svg ? (
    <div class="lattice">
      <Picture svg={svg} alt="The board" />
    </div>
  ) : null;
}

/** For a board whose cells cannot be pointed at. */
export function TypedCells({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const name = question.isGraph ? "NAME" : question.sides?.length === 3 ? "0,0,0" : "0,0";
  const hint = `such as ${name}${flagOf(question, "layers") ? "@0" : ""}`;
  const type = (flag: string) => (text: string) => {
    const values = text.split(/\s+/).filter(Boolean);
    const faults = values.map((value) => atOnce({ op: "cell", line: write(question), value }));
    const fault = faults.find((own) => own.fault)?.fault;
    if (fault) return [fault.problem, fault.advice ?? []].map((own) => own.join("")).join("; ");
    return edit(set(question, { [flag]: values, skip: "" }));
  };
  const flags = ["from", "to", "block", "via"].filter((flag) => takes(question.family, flag));
  return (
    <div class="fields">
      {flags.map((flag) => (
        <Field
          key={flag}
          label={LABELS[flag] ?? flag}
          hint={hint}
          value={valuesOf(question, flag).join(" ")}
          onChange={type(flag)}
        />
      ))}
    </div>
  );
}

export function Lattice({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const { family, isGraph, sides } = question;
  const [moves, wraps] = [valuesOf(question, "moves"), valuesOf(question, "wrap")];
  const leapers = moves.filter((own) => /\d/.test(own));
  const named = moves.filter((own) => !leapers.includes(own));
  const [flat, round] = [wraps.filter((own) => own !== "layers"), wraps.includes("layers")];
  const layers = flagOf(question, "layers")?.value ?? "";
  const change = (name: string, values: string[]): string | undefined =>
    values.map((value) => whyNot(name, value)).find(Boolean) ??
    edit(suited(set(question, { [name]: values, skip: "" })));
  /** Several that a command line has given stand as one choice. */
  const choice = (name: string, given: string[], others: string[], none: string): JSX.Element => {
    const value = given.join(" + ");
    const offered = (grammar.flags[name]?.choices ?? []).filter((own) => own !== "layers");
    const choices = [...new Set([...offered.filter((own) => own !== none), value])].filter(Boolean);
    return (
      <Select
        label={LABELS[name] ?? name}
        value={value}
        choices={[["", none], ...choices]}
        onChange={(own) => change(name, [...own.split(" + ").filter(Boolean), ...others])}
      />
    );
  };
  const hasMoves = !isGraph && sides?.length !== 3 && takes(family, "moves");
  return (
    <>
      {hasMoves && choice("moves", named, leapers, leapers.length > 0 ? "none" : "orthogonal")}
      {hasMoves && (
        <Field
          label="Leapers"
          hint="such as 1,3 0,2"
          value={leapers.join(" ")}
          onChange={(text) =>
            change("moves", [...named, ...text.replace(/,\s+/g, ",").split(/\s+/).filter(Boolean)])
          }
        />
      )}
      {!isGraph && takes(family, "wrap") && choice("wrap", flat, round ? ["layers"] : [], "none")}
      {takes(family, "layers") && (
        <Field
          label="Layers"
          hint="such as 3, or N"
          value={layers}
          onChange={(text) => change("layers", text ? [text] : [])}
        />
      )}
      {(layers || sides?.length === 3) && (
        <label class="switch">
          <input
            type="checkbox"
            checked={round}
            onChange={() => change("wrap", round ? flat : [...flat, "layers"])}
          />
          Join the last layer to the first
        </label>
      )}
    </>
  );
}

export function Where({ question }: ViewProps): JSX.Element | null {
  return question.isGraph ? null : (
    <CodeBox
      label="Cells to keep"
      hint="such as c <= r, for a triangle"
      flag="where"
      values={valuesOf(question, "where")}
      withValues={(where) => restated(question, { where })}
      hasLines
    />
  );
}
