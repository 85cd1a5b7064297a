// Any command line: what it prints, and what it draws.

import type { JSX } from "preact";
import { hrefOf } from "../document";
import { linkTo } from "../document/address";
import { useCommand } from "../engine/job";
import type { Reading } from "../engine/types";
import { Save } from "../parts/controls";
import { Picture } from "../parts/figures";
import { Result } from "../parts/result";
import { ask, flagOf, read, set, write } from "../question";

function wantsPicture(question: Reading): boolean {
  const draws =
    ["sample", "solve", "best", "heatmap"].includes(question.verb) || flagOf(question, "list");
  const hasForm = ["json", "ascii", "as", "csv", "output"].some((name) => flagOf(question, name));
  return Boolean(draws) && !hasForm && question.boards === 1;
}

interface Props {
  line: string;
  question?: Reading;
  /** Whether a phone keeps its first line in view. */
  hasGlance?: boolean;
}

export function Printed({ line, question, hasGlance }: Props): JSX.Element {
  const drawn =
    question && wantsPicture(question) && set(question, { output: `${question.verb}.svg` });
  const job = useCommand(drawn ? write(drawn) : line);
  const isMade = question?.verb === "generate" && job.state === "done";
  const made = isMade
    ? read(write({ ...ask(question, "count"), board: "-", input: job.out }))
    : undefined;
  const glance = hasGlance ? job.out.trim().split("\n")[0] || "See the answer" : undefined;
  const isPlayed = made?.family === "goishi";
  return (
    <>
      <Result job={job} command={line} isAnswer isPartial glance={glance}>
        {job.files
          .filter(({ name }) => /\.svg$/i.test(name))
          .map(({ name, text }) => (
            <div class="sheet">
              <Picture svg={text} alt={name} />
            </div>
          ))}
        {job.out && <pre tabIndex={0}>{job.out.trimEnd()}</pre>}
      </Result>
      <p class="row">
        {job.files.map((file) => (
          <Save file={file} label={`Save ${file.name}`} />
        ))}
        {made?.sketch && (
          <a href={hrefOf(ask(made, isPlayed ? "count" : "solve"))}>
            {isPlayed ? "Play it" : "Solve it"}
          </a>
        )}
        {job.fault && !question && <a href="#">See the examples</a>}
        {job.fault && !question && <a href={linkTo("--help")}>Read the help</a>}
      </p>
    </>
  );
}
