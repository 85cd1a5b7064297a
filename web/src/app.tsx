// The frame of the page, and which view shows a command line.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { linkTo, useAddress } from "./address";
import { atOnce } from "./engine";
import type { Question, Reading } from "./engine/types";
import { CommandLine } from "./parts/command-line";
import { read, write } from "./question";
import { Explore, isForExplore } from "./views/explore";
import { Goishi, isForGoishi } from "./views/goishi";
import { lastGame } from "./views/goishi/saved";
import { Home } from "./views/home";
import { isForPad, Locks } from "./views/locks";
import { Printed } from "./views/printed";
import { Edit } from "./views/view";

const SECTIONS = {
  Explore: () => "list tours 6x6 --from top-left --to top-right --limit 1",
  Strips: () => "formula tours 4xN --from top-left --to bottom-left",
  Locks: () => "count locks 3x3 --dots 4..9",
  "Goishi Hiroi": lastGame,
};

function viewOf(
  line: string,
  question: Reading | undefined,
): [keyof typeof SECTIONS | null, JSX.Element] {
  if (!line.trim()) return [null, <Home />];
  if (question && isForPad(question)) return ["Locks", <Locks question={question} />];
  if (question && isForGoishi(question)) return ["Goishi Hiroi", <Goishi question={question} />];
  if (question && isForExplore(question)) {
    return [question.sketch?.varying ? "Strips" : "Explore", <Explore question={question} />];
  }
  return [
    null,
    <section class="card alone">
      <Printed line={line} question={question} />
    </section>,
  ];
}

export function App(): JSX.Element {
  const [line, replace] = useAddress();
  const [refusal, setRefusal] = useState<{ line: string; message: string }>();
  const question = useMemo(() => read(line), [line]);
  const [section, view] = viewOf(line, question);
  // What the engine cannot read would close the view, so the edit is refused instead.
  const edit = (edited: Question): void => {
    const { fault } = atOnce({ op: "read", line: write(edited) });
    setRefusal(fault && { line, message: fault.message.split("\n\n")[0] ?? "" });
    if (!fault) replace(write(edited));
  };
  useLayoutEffect(() => {
    document.title = line.trim() ? `${line.split("\n")[0]?.slice(0, 80)} · gridcount` : "gridcount";
  }, [line]);
  useLayoutEffect(() => scrollTo(0, 0), [section]);
  return (
    <Edit.Provider value={edit}>
      <header>
        <a class="name" href="#">
          <img src="icon.svg" alt="" width="26" height="26" />
          <span>gridcount</span>
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([name, start]) => (
            <a href={linkTo(start())} aria-current={name === section ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>{view}</main>
      <footer>
        {refusal?.line === line && (
          <p class="refusal" role="alert">
            Not changed: {refusal.message}
          </p>
        )}
        <CommandLine line={line} />
      </footer>
    </Edit.Provider>
  );
}
