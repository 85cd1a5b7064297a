// The ways to another puzzle: a new one, a blank one, or a pasted one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { atOnce } from "../../engine";
import type { Question } from "../../engine/types";
import { Field, PasteBox, Refusal, Select } from "../../parts/controls";
import { Generating } from "../../parts/generating";
import { showBoard } from "../../parts/grid";
import { inPlainWords } from "../../parts/words";
import { ask, freshSeed, write } from "../../question";
import { blank, GENRES, pencilOf, questionFor } from "./puzzle";

const GRADES = ["easy", "medium", "hard", "expert"];
/** The genre that a link or a file of puzz.link names. */
const NAMED: [RegExp, string][] = [
  [/(\?|pzprv3\S*\s+|pzprv3\S*\/)slither/, "slitherlink"],
  [/(\?|pzprv3\S*\s+|pzprv3\S*\/)(mashu|masyu|pearl)/, "masyu"],
  [/(\?|pzprv3\S*\s+|pzprv3\S*\/)simpleloop/, "simple-loop"],
  [/(\?|pzprv3\S*\s+|pzprv3\S*\/)(numlin|numberlink|arukone)/, "numberlink"],
];

/** A pasted or generated text, as the page writes that puzzle. Otherwise, why it cannot be read. */
function opened(verb: string, family: string, input: string): Question | string {
  const question = { verb, family, board: "-", flags: [], input };
  const { fault } = atOnce({ op: "pencil", line: write(ask(question, "count")) });
  const pencil = pencilOf(question);
  return pencil
    ? questionFor(verb, family, pencil)
    : fault
      ? inPlainWords(fault)
      : "this is no board with rows and columns";
}

export function Picker({ family: current, verb }: { family: string; verb: string }): JSX.Element {
  const edit = useEdit();
  const [recipe, setRecipe] = useState({ family: "", side: 7, grade: "easy", symmetric: "" });
  const [line, setLine] = useState<string>();
  const [message, setMessage] = useState<string>();
  const { side, grade, symmetric } = recipe;
  const family = recipe.family || current;
  const show = (question: Question | string): void => {
    setMessage(typeof question === "string" ? question : edit(question));
    if (typeof question !== "string") showBoard();
  };
  const generate = (): void => {
    const flags = `${grade && ` --grade ${grade}`}${symmetric && ` --symmetric ${symmetric}`}`;
    setLine(`generate ${family} ${side}x${side}${flags} --seed ${freshSeed()} --time 30`);
  };
  const paste = (event: SubmitEvent): void => {
    event.preventDefault();
    const input = String(new FormData(event.currentTarget as HTMLFormElement).get("text"));
    show(opened(verb, NAMED.find(([name]) => name.test(input))?.[1] ?? family, input));
  };
  return (
    <>
      <h2>Another puzzle</h2>
      <div class="fields">
        <Select
          label="Genre"
          value={family}
          choices={Object.entries(GENRES).map(([name, { title }]): [string, string] => [
            name,
            title,
          ])}
          onChange={(own) => setRecipe({ ...recipe, family: own })}
        />
        <Field
          label="Side"
          value={String(side)}
          range={[4, 15]}
          onChange={(own) => setRecipe({ ...recipe, side: Number(own) })}
        />
        <Select
          label="Grade"
          value={grade}
          choices={[["", "any"], ...GRADES]}
          onChange={(own) => setRecipe({ ...recipe, grade: own })}
        />
        <Select
          label="Symmetry"
          value={symmetric}
          choices={[["", "none"], ["turn", "half a turn"], "left-right"]}
          onChange={(own) => setRecipe({ ...recipe, symmetric: own })}
        />
        <button type="button" onClick={generate}>
          Generate
        </button>
        <button type="button" onClick={() => show(questionFor("grade", family, blank(side, side)))}>
          Draw your own
        </button>
      </div>
      {line && (
        <Generating
          key={line}
          line={line}
          puzzleOf={(out) => opened(verb, line.split(" ")[1] ?? family, out) as Question}
          easier="another grade or a smaller side"
          onOpen={() => setLine(undefined)}
        />
      )}
      <form onSubmit={paste}>
        <PasteBox hint={`A puzz.link URL, or the map of a ${GENRES[family]?.title}`} />
      </form>
      <Refusal message={message} />
    </>
  );
}
