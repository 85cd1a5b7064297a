// The ways to another puzzle: a shipped one, a new one, or a pasted one.

import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { linkTo } from "../../address";
import { atOnce, grammar } from "../../engine";
import { printed, useCommand } from "../../engine/job";
import { Choices, Field, Select } from "../../parts/controls";
import { Result } from "../../parts/result";
import { freshSeed, write } from "../../question";
import { COLLECTION, gameOf, type Shipped } from "./collection";
import { tidied } from "./layout";
import { savedGame } from "./saved";

function Collection({ link }: { link: string }): JSX.Element {
  const own = COLLECTION.findIndex(([, puzzles]) => puzzles.some(({ url }) => url === link));
  const [chosen, choose] = useState<{ link: string; at: number }>();
  const at = chosen?.link === link ? chosen.at : Math.max(own, 0);
  const puzzles = COLLECTION[at]?.[1] ?? [];
  const entry = (puzzle: Shipped): JSX.Element => {
    const { solved, picks } = savedGame(puzzle.url);
    const [state, number] = [
      solved ? "solved" : picks.length > 0 ? "begun" : "new",
      puzzles.indexOf(puzzle) + 1,
    ];
    return (
      <a
        href={linkTo(gameOf(puzzle.url))}
        class={state}
        aria-label={`Puzzle ${number}, ${state}`}
        aria-current={puzzle.url === link}
      >
        {solved ? "✓" : number}
      </a>
    );
  };
  return (
    <>
      <h2>Puzzles, from easy to hard</h2>
      <Choices
        label="Size"
        kind="tools"
        choices={COLLECTION.map(([size], at) => [at, size])}
        chosen={at}
        onChoose={(at) => choose({ link, at })}
      />
      <div class="collection">
        {[...new Set(puzzles.map(({ grade }) => grade))].map((grade) => (
          <Fragment key={grade}>
            <span>{grade}</span>
            <div>{puzzles.filter((puzzle) => puzzle.grade === grade).map(entry)}</div>
          </Fragment>
        ))}
      </div>
    </>
  );
}

function Generator(): JSX.Element {
  const [recipe, setRecipe] = useState({ side: "8", stones: "22", grade: "" });
  const [line, setLine] = useState<string | null>(null);
  const job = useCommand(line && `${line} --json`);
  const url = printed<Shipped>(job)?.url;
  useLayoutEffect(() => {
    if (!url) return;
    setLine(null);
    location.hash = linkTo(gameOf(url));
  }, [url]);
  const { side, stones, grade } = recipe;
  const start = (): void =>
    setLine(
      `generate goishi ${side}x${side} --stones ${stones}${grade && ` --grade ${grade}`} --seed ${freshSeed()}`,
    );
  return (
    <>
      <h2>A new puzzle</h2>
      <div class="fields">
        <Field
          label="Side"
          value={side}
          range={[4, 20]}
          onChange={(side) => setRecipe({ ...recipe, side })}
        />
        <Field
          label="Stones"
          value={stones}
          range={[7, 64]}
          onChange={(stones) => setRecipe({ ...recipe, stones })}
        />
        <Select
          label="Grade"
          value={grade}
          choices={[["", "any"], ...grammar.rungs.slice(1)]}
          onChange={(grade) => setRecipe({ ...recipe, grade })}
        />
        <button type="button" onClick={start}>
          Generate
        </button>
      </div>
      {line && <Result job={job} command={line} />}
    </>
  );
}

/** Opens a pasted link or map under a verb. What cannot be read stays in the box, with the reason. */
export function Pasted({ verb }: { verb: string }): JSX.Element {
  const [message, setMessage] = useState<string>();
  const open = (event: SubmitEvent): void => {
    event.preventDefault();
    const input = String(new FormData(event.currentTarget as HTMLFormElement).get("text"));
    const question = { verb, family: "goishi", board: "-", flags: [], input };
    const { fault } = atOnce({ op: "game", line: write(question), cells: [] });
    setMessage(fault?.message);
    if (!fault) location.hash = linkTo(write(tidied(question)));
  };
  return (
    <form onSubmit={open}>
      <h2>Paste a puzzle</h2>
      <div class="fields">
        <textarea
          class="wide"
          name="text"
          rows={2}
          required
          aria-label="Link or map"
          placeholder="A puzz.link URL, or a map with o for a stone"
          spellcheck={false}
        />
        <button>Open</button>
      </div>
      {message && (
        <p class="refusal" role="alert">
          {message}
        </p>
      )}
    </form>
  );
}

export function Picker({ link }: { link: string }): JSX.Element {
  return (
    <>
      <Collection link={link} />
      <Generator />
      <Pasted verb="count" />
    </>
  );
}
