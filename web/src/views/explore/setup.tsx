// The family, the size, and the other settings.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { grammar } from "../../engine";
import type { Question } from "../../engine/types";
import { Field, Refusal, Select } from "../../parts/controls";
import { Generating } from "../../parts/generating";
import { FlagControl } from "../../parts/flag";
import { ask, flagOf, freshSeed, set, takes } from "../../question";
import { isLoop } from "../puzzles/puzzle";
import type { ViewProps } from "../view";
import { Lattice, Where } from "./lattice";
import { editable, inFamily, onBoard } from "./marks";

const SETTINGS: [name: string, hint?: string][] = [
  ["cells", "such as 4 to 9"],
  ["steps", "such as up to 20"],
  ["parts", "2"],
  ["size", "such as 3 to 5"],
  ["tolerance", "such as 1%"],
  ["cost", "such as up to 100"],
  ["passing", "exact"],
  ["equal"],
  ["connected"],
  ["perfect"],
  ["fill"],
  ["directed"],
  ["allow-reversal"],
];

const SIDE = "write a whole number from 1, or N for a strip of any length";

export function Shape({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const [refusal, setRefusal] = useState<{ of: Question; message?: string }>();
  const { sketch, family } = question;
  // As written, so that 1e12 is not spelt out.
  const written = /^([\w+^-]{0,20}x){1,2}[\w+^-]{0,20}$/.test(question.board) && question.board;
  const size = written ? written.split("x") : (question.sides ?? sketch?.sides);
  const labels = ["Depth", "Rows", "Columns"].slice(size?.length === 3 ? 0 : 1);
  const resize = (axis: number) => (side: string) => {
    const sides = (size ?? [])
      .with(axis, side.replace(/\s/g, ""))
      .join("x")
      .replace(/^x(?=.*x)/, "");
    return edit(onBoard(editable(question), sides, null)) && SIDE;
  };
  const choose = (other: string): void =>
    setRefusal({ of: question, message: edit(inFamily(question, other)) });
  return (
    <>
      <div class="fields shape">
        <Select
          label="Family"
          value={family}
          choices={Object.keys(grammar.families).filter((own) => !isLoop(own))}
          onChange={choose}
        />
        {size?.map((side, axis) => (
          <Field
            key={labels[axis]}
            label={labels[axis] ?? ""}
            value={side}
            onChange={resize(axis)}
          />
        ))}
        <FlagControl question={question} name="values" hint="0 to 1" />
        <FlagControl question={question} name="colours" />
      </div>
      <Refusal message={refusal?.of === question ? refusal.message : undefined} />
      <p class="note">
        {grammar.families[family]?.about} {size && "A side may be N, or as long as 1e12."}
      </p>
      {!size && (
        <p>
          <button
            type="button"
            onClick={() =>
              edit(onBoard(ask({ ...question, flags: [], kept: [] }, "count"), "6x6", null))
            }
          >
            Start from a plain board
          </button>
        </p>
      )}
      {sketch && grammar.families[family]?.hasClues && family !== "numberlink" && (
        <NewPuzzle question={question} size={sketch.sides.join("x")} />
      )}
    </>
  );
}

function NewPuzzle({ question, size }: ViewProps & { size: string }): JSX.Element {
  const [line, setLine] = useState<string>();
  const puzzleOf = (input: string): Question => {
    const family = line?.split(" ")[1] ?? question.family;
    return { verb: "solve", family, board: "-", flags: [], input };
  };
  return (
    <div>
      <button
        type="button"
        onClick={() => setLine(`generate ${question.family} ${size} --seed ${freshSeed()}`)}
      >
        Make a puzzle
      </button>
      {line && (
        <Generating
          key={line}
          {...{ line, puzzleOf }}
          easier="a smaller board"
          onOpen={() => setLine(undefined)}
        />
      )}
    </div>
  );
}

function WeightsChoice({ question }: ViewProps): JSX.Element | null {
  const edit = useEdit();
  const all = { ...question, flags: [...question.flags, ...(question.kept ?? [])] };
  const value = flagOf(all, "weights")?.value ?? "";
  const names = [...new Set([...question.attributes, "steps", value])].filter(Boolean);
  if (question.attributes.length === 0 || !takes(question.family, "weights")) return null;
  return (
    <Select
      label="Weights"
      value={value}
      choices={[["", "the usual"], ...names]}
      onChange={(weights) => edit(set(question, { weights, skip: "" }))}
    />
  );
}

export function Settings({ question }: ViewProps): JSX.Element {
  return (
    <>
      <h2>Settings</h2>
      <div class="fields">
        <WeightsChoice question={question} />
        <Lattice question={question} />
        {SETTINGS.map(([name, hint]) => (
          <FlagControl key={name} {...{ question, name, hint }} />
        ))}
      </div>
      <Where question={question} />
    </>
  );
}
