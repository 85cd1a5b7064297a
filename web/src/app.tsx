// The frame of the page, and which view shows a command line.

import type { JSX } from "preact";
import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { Current, Document } from "./document";
import { linkTo } from "./document/address";
import type { Reading } from "./engine/types";
import { CommandLine } from "./parts/command-line";
import { SpeaksOfFlags } from "./parts/words";
import { Catalogue, wordsSought } from "./views/catalogue";
import { Explore, isForExplore } from "./views/explore";
import { Goishi, isForGoishi, lastBoard } from "./views/goishi";
import { Home } from "./views/home";
import { isForPad, Locks } from "./views/locks";
import { Printed } from "./views/printed";
import { isForPuzzles, lastPuzzle, Puzzles } from "./views/puzzles";

/** Where each begins, before it has a draft. */
const SECTIONS: Record<string, string | ((page: Document) => string)> = {
  Explore: "list tours 6x6 --from top-left --to top-right --limit 1",
  Strips: "formula tours 4xN --from top-left --to bottom-left",
  Locks: "count locks 3x3 --dots 4..9",
  Puzzles: lastPuzzle,
  "Goishi Hiroi": lastBoard,
  OEIS: "oeis",
};

/** The view that keeps this question as its latest. */
function placeOf(question: Reading): string | undefined {
  if (isForGoishi(question)) return question.verb === "census" ? "Census" : "Goishi Hiroi";
  if (isForPad(question)) return "Locks";
  if (isForPuzzles(question)) return "Puzzles";
  if (!isForExplore(question)) return undefined;
  // A list of patterns is reached from the pad, and must take the place of no board.
  if (question.family === "locks") return "Patterns";
  return question.varying ? "Strips" : "Explore";
}

function Damaged(): JSX.Element {
  return (
    <section class="card alone">
      <div id="answer" aria-busy="false">
        <div class="fault" role="alert">
          <strong>This link looks damaged</strong>
          <p>
            It may have been cut short or changed on its way, so it is not answered. Ask for it
            again, or mend what is left of it in the command line below, and press Run.
          </p>
        </div>
      </div>
    </section>
  );
}

function View({ page }: { page: Document }): JSX.Element {
  const { question, draft, isDamaged } = page;
  if (isDamaged) return <Damaged />;
  if (!draft.line.trim()) return <Home />;
  const sought = wordsSought(draft.line);
  if (sought !== undefined) return <Catalogue key={sought} sought={sought} />;
  if (question && isForPad(question)) return <Locks question={question} />;
  if (question && isForGoishi(question)) return <Goishi question={question} />;
  if (question && isForPuzzles(question)) return <Puzzles question={question} />;
  if (question && isForExplore(question)) return <Explore question={question} />;
  return (
    <section class="card alone">
      <SpeaksOfFlags.Provider value={true}>
        <Printed line={draft.line} question={question} />
      </SpeaksOfFlags.Provider>
    </section>
  );
}

export function App(): JSX.Element {
  const [page] = useState(() => new Document(placeOf));
  const [, redraw] = useReducer((turns: number) => turns + 1, 0);
  useLayoutEffect(() => page.watch(() => redraw(undefined)), [page]);
  const { line } = page.draft;
  const place = wordsSought(line) === undefined ? page.question && placeOf(page.question) : "OEIS";
  const section = { Census: "Goishi Hiroi", Patterns: "Locks" }[place ?? ""] ?? place;
  useLayoutEffect(() => {
    document.title = line.trim() ? `${line.split("\n")[0]?.slice(0, 80)} · gridcount` : "gridcount";
  }, [line]);
  useLayoutEffect(() => scrollTo(0, 0), [section]);
  return (
    <Current.Provider value={page}>
      <header>
        <a class="name" href="#">
          <img src="icon.svg" alt="" width="26" height="26" />
          <span>gridcount</span>
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([name, first]) => (
            <a
              href={linkTo(
                typeof first === "string" ? (page.latest(name)?.line ?? first) : first(page),
              )}
              aria-current={name === section ? "page" : undefined}
            >
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <View key={page.runs} page={page} />
      </main>
      <footer>
        <CommandLine line={line} />
      </footer>
    </Current.Provider>
  );
}
