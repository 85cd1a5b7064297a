// A board as text: pasted, or from a file that is chosen or dropped.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useEdit } from "../../document";
import { hasMadeMap } from "../../document/aside";
import { grammar } from "../../engine";
import { Refusal, Select } from "../../parts/controls";
import { showBoard } from "../../parts/grid";
import { FIRST_LINES, LABELS } from "../../parts/words";
import { flagOf, read, set, write } from "../../question";
import type { ViewProps } from "../view";
import { editable, onBoard, unmarked } from "./marks";

const DIRECTIONS: [string, string][] = [
  ["arcs", "one-way"],
  ["undirected", "two-way"],
];
/** The board is in the address, and browsers keep none much longer. */
const MOST_BYTES = 1_000_000;

interface ChoiceProps {
  name: string;
  given?: string;
  choices: [value: string, shown: string][];
}

/** It says how the text is read, and takes effect with its form. */
function Choice({ name, given = "", choices }: ChoiceProps): JSX.Element {
  const [value, setValue] = useState(given);
  useLayoutEffect(() => setValue(given), [given]);
  return (
    <>
      <Select
        label={LABELS[name] ?? "Edges"}
        value={value}
        choices={[["", "find out"], ...choices]}
        onChange={setValue}
      />
      <input type="hidden" {...{ name, value }} />
    </>
  );
}

async function textOf(file: File): Promise<string> {
  if (file.size > MOST_BYTES)
    throw new Error("a page takes a file of up to 1 MB; give this one to the command line");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error("this file is no text in UTF-8; save it as that, or paste what it holds");
  }
}

/** What cannot be read stays in the box, with the reason, and the board stays as it is. */
export function Paste({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const box = useRef<HTMLTextAreaElement>(null);
  const [refusal, setRefusal] = useState<string>();
  const input = hasMadeMap(question) ? null : question.input;
  useLayoutEffect(() => {
    if (!box.current || input === null) return;
    box.current.value = input;
    box.current.closest("details")?.setAttribute("open", "");
  }, [input]);
  const open = async (file: File | undefined): Promise<void> => {
    if (!file || !box.current) return;
    box.current.closest("details")?.setAttribute("open", "");
    try {
      box.current.value = await textOf(file);
      box.current.form?.requestSubmit();
    } catch (error) {
      setRefusal((error as Error).message);
    }
  };
  useLayoutEffect(() => {
    const drop = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The browser would leave the page for the file.
      event.preventDefault();
      if (event.type === "drop") void open(event.dataTransfer.files[0]);
    };
    const types = ["dragover", "drop"] as const;
    types.forEach((type) => addEventListener(type, drop));
    return () => types.forEach((type) => removeEventListener(type, drop));
  }, []);
  useLayoutEffect(() => {
    if (refusal !== undefined) box.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  const use = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const given = (name: string): string => String(form.get(name)).trim();
    const reading = {
      legend: given("legend"),
      format: given("format"),
      header: given("header"),
      arcs: given("edges") === "arcs",
      undirected: given("edges") === "undirected",
    };
    // Names may well mean the same in a graph that has been mended.
    const bare = question.isGraph ? editable(question) : unmarked(question);
    const pasted = onBoard(set(bare, reading), "-", String(form.get("text")));
    const refused = edit(pasted);
    const asPuzzle = { ...pasted, verb: "count", family: "numberlink", flags: [] };
    const mayBePuzzle =
      refused && !grammar.families[question.family]?.hasClues && read(write(asPuzzle))?.sketch;
    const wayOut =
      "If these are clues, choose the puzzle’s family first, or state a rule that names clue";
    setRefusal(mayBePuzzle ? `${refused}. ${wayOut}` : refused);
    if (refused === undefined) showBoard();
  };
  const formats = grammar.flags.format?.choices ?? [];
  return (
    <details>
      <summary>Paste a board</summary>
      <form onSubmit={use}>
        <p class="note">
          A map (<code>.</code> open, <code>#</code> blocked, <code>S</code> start, <code>E</code>{" "}
          end), a drawing with walls, a puzzle’s clues or link, or a graph: its edges, or its
          GraphML, GML, DOT or JSON. Where a rule names <code>clue</code>, a map’s digits are clues.
          A file can be dropped anywhere on this page.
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
        <Refusal message={refusal} />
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
            name="format"
            given={flagOf(question, "format")?.value}
            choices={formats.map((own) => [own, own])}
          />
          <Choice
            name="header"
            given={flagOf(question, "header")?.value}
            choices={Object.entries(FIRST_LINES)}
          />
          <Choice
            name="edges"
            given={DIRECTIONS.find(([name]) => flagOf(question, name))?.[0]}
            choices={DIRECTIONS}
          />
          <label class="field wide">
            <span>Or open a file</span>
            <input
              type="file"
              onChange={({ currentTarget }) => void open(currentTarget.files?.[0])}
            />
          </label>
          <button>Use this board</button>
        </div>
      </form>
    </details>
  );
}
