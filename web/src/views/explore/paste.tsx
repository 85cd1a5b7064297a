// A board as text.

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

interface ChoiceProps extends ViewProps {
  name: string;
  choices: [value: string, shown: string][];
}

/** A flag that says how the text is read. It takes effect with its form. */
function Choice({ question, name, choices }: ChoiceProps): JSX.Element {
  const given = flagOf(question, name)?.value ?? "";
  const [value, setValue] = useState(given);
  useLayoutEffect(() => setValue(given), [given]);
  return (
    <>
      <Select
        label={LABELS[name] ?? name}
        value={value}
        choices={[["", "find out"], ...choices]}
        onChange={setValue}
      />
      <input type="hidden" {...{ name, value }} />
    </>
  );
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
  const use = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const given = (name: string): string => String(form.get(name)).trim();
    const reading = { legend: given("legend"), format: given("format"), header: given("header") };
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
          <Choice question={question} name="format" choices={formats.map((own) => [own, own])} />
          <Choice question={question} name="header" choices={Object.entries(FIRST_LINES)} />
          <button>Use this board</button>
        </div>
      </form>
    </details>
  );
}
