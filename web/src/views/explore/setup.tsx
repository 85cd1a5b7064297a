// The family, the size, the other rules, and a board as text.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grammar } from "../../engine";
import { useCommand } from "../../engine/job";
import { Field, FlagControl, Select } from "../../parts/controls";
import { Result } from "../../parts/result";
import { ask, flagOf, freshSeed, set } from "../../question";
import { Edit, useEdit, type ViewProps } from "../view";
import { editable, inFamily, onBoard, restarted, unmarked } from "./marks";

const FAMILIES: Record<string, string> = {
  paths: "Routes that never meet themselves.",
  tours: "Routes through every open cell.",
  cycles: "Loops that never meet themselves.",
  "closed-tours": "Loops through every open cell.",
  "loop-covers": "Sets of loops that together pass through every open cell.",
  cuts: "Splits of the board into connected pieces.",
  regions: "Connected sets of cells.",
  trees: "Ways to connect every open cell without a loop.",
  forests: "Sets of edges without a loop.",
  matchings: "Sets of dominoes that do not overlap.",
  locks: "Patterns on a touch-screen lock.",
  goishi: "Orders that pick up every stone.",
  zip: "Tours that meet the clues in rising order.",
  numbrix: "Numberings along a tour that agree with the clues.",
  hidato: "Numberings along a king’s tour that agree with the clues.",
  numberlink: "Paths that join each pair of equal labels.",
};

const RULES: [name: string, label: string, hint?: string][] = [
  ["cells", "Cells", "such as 4..9"],
  ["steps", "Steps", "such as ..20"],
  ["parts", "Pieces", "2"],
  ["size", "Cells of a piece", "such as 3..5"],
  ["moves", "Moves", "orthogonal"],
  ["wrap", "Wrap", "none"],
  ["passing", "Passing", "exact"],
  ["equal", "Equal pieces"],
  ["perfect", "Cover every cell"],
  ["fill", "Fill every cell"],
  ["directed", "Count each direction"],
  ["allow-reversal", "Allow reversal"],
];

const FOR_GRIDS = ["moves", "wrap"];

export function Shape({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const { sketch, family } = question;
  // As written, so that 1e12 is not spelt out.
  const written = /^([\w+^-]{0,20})x([\w+^-]{0,20})$/.exec(question.board)?.slice(1);
  const size = written ?? sketch?.sides;
  const resize = (axis: number) => (side: string) => {
    const sides = (size ?? []).with(axis, side || "1").join("x");
    edit(onBoard(set(editable(question), { legend: "", format: "", header: "" }), sides, null));
  };
  const help = "A number, or N for a strip of any length";
  return (
    <>
      <div class="fields shape">
        <Select
          label="Family"
          value={family}
          choices={Object.keys(grammar.families)}
          onChange={(other) => edit(inFamily(question, other))}
        />
        {size && <Field label="Rows" title={help} value={size[0] ?? ""} onChange={resize(0)} />}
        {size && <Field label="Columns" title={help} value={size[1] ?? ""} onChange={resize(1)} />}
      </div>
      <p class="note">
        {FAMILIES[family]} {size && "A side may be N, or as long as 1e12."}
      </p>
      {!size && (
        <p>
          <button
            type="button"
            onClick={() => edit(onBoard(ask({ ...question, flags: [] }, "count"), "6x6", null))}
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
  const edit = useEdit();
  const [line, setLine] = useState<string | null>(null);
  const job = useCommand(line);
  useLayoutEffect(() => {
    if (job.state !== "done") return;
    setLine(null);
    edit({ verb: "solve", family: question.family, board: "-", flags: [], input: job.out });
  }, [job.state, job.out, edit, question.family]);
  return (
    <div>
      <button
        type="button"
        onClick={() => setLine(`generate ${question.family} ${size} --seed ${freshSeed()}`)}
      >
        Make a puzzle
      </button>
      {line && <Result job={job} command={line} />}
    </div>
  );
}

export function Rules({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const rules = RULES.filter(
    ([name]) => question.sketch || flagOf(question, name) || !FOR_GRIDS.includes(name),
  );
  return (
    <Edit.Provider value={(edited) => edit(restarted(edited))}>
      <h2>Rules</h2>
      <div class="fields">
        {rules.map(([name, label, hint]) => (
          <FlagControl key={name} {...{ question, name, label, hint }} />
        ))}
      </div>
    </Edit.Provider>
  );
}

const FIRST_LINES: [string, string][] = [
  ["yes", "headings or a title"],
  ["no", "an edge"],
];

interface ChoiceProps extends ViewProps {
  name: string;
  label: string;
  choices: [value: string, shown: string][];
}

/** A flag that says how a pasted text is read. It takes effect with its form. */
function Choice({ question, name, label, choices }: ChoiceProps): JSX.Element {
  const given = flagOf(question, name)?.value ?? "";
  const [value, setValue] = useState(given);
  useLayoutEffect(() => setValue(given), [given]);
  return (
    <>
      <Select {...{ label, value }} choices={[["", "find out"], ...choices]} onChange={setValue} />
      <input type="hidden" {...{ name, value }} />
    </>
  );
}

export function Paste({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const box = useRef<HTMLTextAreaElement>(null);
  const { input } = question;
  useLayoutEffect(() => {
    if (box.current && input !== null) box.current.value = input;
  }, [input]);
  const use = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const given = (name: string): string => String(form.get(name)).trim();
    const reading = { legend: given("legend"), format: given("format"), header: given("header") };
    const bare = question.board === "-" && !question.sketch ? question : unmarked(question);
    edit(onBoard(set(bare, reading), "-", String(form.get("text"))));
  };
  return (
    <details open={input !== null || undefined}>
      <summary>Paste a board</summary>
      <form onSubmit={use}>
        <p class="note">
          A map (<code>.</code> open, <code>#</code> blocked, <code>S</code> start, <code>E</code>{" "}
          end), a drawing with walls, a puzzle’s clues or link, or a graph: its edges, or its GraphML,
          GML, DOT or JSON.
        </p>
        <textarea
          ref={box}
          name="text"
          rows={6}
          required
          aria-label="Board as text"
          spellcheck={false}
          wrap="off"
          placeholder={"S...\n.#..\n...E"}
        />
        <div class="fields">
          <label class="field wide">
            <span>Legend, if it has other symbols</span>
            <input
              name="legend"
              defaultValue={flagOf(question, "legend")?.value}
              placeholder="0=open,1=blocked"
              autocapitalize="off"
            />
          </label>
          <Choice
            question={question}
            name="format"
            label="Format"
            choices={(grammar.flags.format?.choices ?? []).map((format) => [format, format])}
          />
          <Choice question={question} name="header" label="First line" choices={FIRST_LINES} />
          <button>Use this board</button>
        </div>
      </form>
    </details>
  );
}
