// The catalogue of OEIS entries, each of which opens as a question.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "../document/address";
import { useEntries } from "../engine/catalogue";
import type { Entry, Term } from "../engine/types";
import { Choices } from "../parts/controls";
import { briefly } from "../parts/figures";
import { counted } from "../parts/words";

const AT_A_TIME = 30;
const TERMS_SHOWN = 8;

/** The words of a command line that asks for the catalogue. */
export function wordsSought(line: string): string | undefined {
  const found = /^\s*(?:\$ )?(?:gridcount\s+)?oeis(\s.*)?$/.exec(line);
  return found && !/\s--/.test(line) ? (found[1] ?? "").trim() : undefined;
}

function linkOf(command: string): string {
  return linkTo(command.replace(/^gridcount /, ""));
}

function listed(terms: Term[]): string {
  return terms.map(({ count }) => briefly(count).replaceAll("\u202F", "")).join(", ");
}

function Shown({ entry }: { entry: Entry }): JSX.Element {
  const { id, about, command, terms, claims, differs, further } = entry;
  return (
    <li>
      <h3>
        <a href={linkOf(command)}>{id}</a> {about}
      </h3>
      <p class="terms">{listed(terms.slice(0, TERMS_SHOWN))}, …</p>
      <code>{command.split("\n")[0]}</code>
      <ul>
        {claims.map((claim) => (
          <li>
            <a href={linkOf(claim.command)}>A conjecture{claim.board && ` on ${claim.board}`}</a>,{" "}
            {claim.verdict}
          </li>
        ))}
        {differs.map(({ n, published, second }) => (
          <li>
            At n = {n} the entry has {briefly(published)}; ours is confirmed by {second}
          </li>
        ))}
        {further && (
          <li>
            <a href={linkOf(further.command)}>From n = {further.terms[0]?.n}</a>, not found in the
            tables we read: {listed(further.terms)}
          </li>
        )}
      </ul>
    </li>
  );
}

export function Catalogue({ sought }: { sought: string }): JSX.Element {
  const [words, setWords] = useState(sought);
  const [kind, setKind] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const entries = useEntries({ op: "search", words: `${words} ${kind}` });
  return (
    <section class="card alone catalogue">
      <h2>Sequences of the OEIS</h2>
      <label class="field">
        <span>Search</span>
        <input
          type="search"
          value={words}
          placeholder="A003763, king cycles, or 1,6,1072"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      </label>
      <Choices
        label="Show"
        kind="tabs"
        choices={[
          ["", "All"],
          ["proved", "Proved"],
          ["refuted", "Refuted"],
          ["differs", "Differing"],
          ["extended", "Extended"],
        ]}
        chosen={kind}
        onChoose={setKind}
      />
      <div id="answer" aria-busy={entries === undefined}>
        {entries === null && (
          <p class="fault" role="alert">
            The catalogue could not be fetched. Reload the page to try again.
          </p>
        )}
        {entries && (
          <p class="note" role="status">
            {counted(entries.length, "sequence")}. A number opens its question. The terms and the
            conjectures are those of the OEIS.
          </p>
        )}
        <ol>
          {entries?.slice(0, most).map((entry) => (
            <Shown key={entry.id} entry={entry} />
          ))}
        </ol>
        {entries && entries.length > most && (
          <button type="button" onClick={() => setMost(2 * most)}>
            Show more
          </button>
        )}
      </div>
    </section>
  );
}

/** Says which entries a table is. */
export function InCatalogue({ line }: { line: string }): JSX.Element {
  return (
    <>
      {useEntries({ op: "entries", line })?.map(({ id, about }) => (
        <p class="note entry">
          This is <a href={linkTo(`oeis ${id}`)}>{id}</a> in the OEIS: {about}.
        </p>
      ))}
    </>
  );
}
