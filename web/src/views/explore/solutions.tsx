// The list of solutions: one at a time, or a page of them.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { linkTo } from "../../address";
import { atOnce } from "../../engine";
import { useJob } from "../../engine/job";
import type { Drawings, Reading } from "../../engine/types";
import { Field, Save } from "../../parts/controls";
import { Picture } from "../../parts/figures";
import { useKeys } from "../../parts/keys";
import { Result } from "../../parts/result";
import { ask, flagOf, set, write } from "../../question";
import { useEdit } from "../view";

const PER_PAGE = 48;
const MOST_PER_PAGE = 500;

export function isOneByOne(question: Reading): boolean {
  return question.limit === "1" || flagOf(question, "browse") !== undefined;
}

interface Props {
  question: Reading;
  count: string | undefined;
  isReady: boolean;
}

export function Solutions({ question, count, isReady }: Props): JSX.Element {
  const edit = useEdit();
  const isOne = isOneByOne(question);
  const limit = isOne ? 1 : Math.min(Number(question.limit ?? PER_PAGE), MOST_PER_PAGE);
  const skip = question.skip ?? "0";
  const line = write(ask(question, "list"));
  const job = useJob(isReady ? { op: "drawings", line, skip, limit } : null);
  // The last drawings stay until the next have come, so that stepping does not flicker.
  const last = useRef<Drawings>(undefined);
  const isOver = job.state === "failed" || count === "0";
  const drawings = (last.current = isOver ? undefined : (job.value ?? last.current));

  const go = (index: string): void => edit(set(question, { skip: index === "0" ? "" : index }));
  const [here, stride] = [BigInt(skip), BigInt(limit)];
  const next =
    count && here + stride >= BigInt(count) ? undefined : () => go(String(here + stride));
  const back = here === 0n ? undefined : () => go(String(here > stride ? here - stride : 0n));
  const random =
    count && count !== "0"
      ? () => go(atOnce({ op: "random", below: count }).value ?? "0")
      : undefined;
  useKeys({ " ": next, n: next, b: back, r: random });
  if (count === "0") return <></>;

  const figure = ({ index, caption, svg }: Drawings["each"][number]): JSX.Element => (
    <figure>
      <Picture svg={svg} alt={`Solution ${index}`} />
      <figcaption>{caption} </figcaption>
    </figure>
  );
  const linked = (each: Drawings["each"][number]): JSX.Element => (
    <a href={linkTo(write(ask(question, "list", { skip: each.index, limit: "1" })))}>
      {figure(each)}
    </a>
  );
  return (
    <>
      <div class="fields stepper">
        <button type="button" aria-disabled={!back} onClick={back}>
          Back
        </button>
        <button type="button" class="primary" aria-disabled={!next} onClick={next}>
          Next
        </button>
        <button type="button" aria-disabled={!random} onClick={random}>
          Random
        </button>
        <Field label="Go to number" value={skip} onChange={go} />
      </div>
      <Result job={job} command={write(question)} isAnswer={isReady} isPartial>
        {drawings && (
          <div class={`${isOne ? "single" : "gallery"} ${job.value ? "" : "stale"}`}>
            {drawings.each.map(isOne ? figure : linked)}
          </div>
        )}
        {job.value && count && !isOne && (
          <p class="note">
            Showing {job.value.each.length} of {count}.
          </p>
        )}
      </Result>
      <div class="row apart">
        <p class="note">
          They are numbered from 0.<span class="keys"> Keys: space next, B back, R random.</span>
        </p>
        {drawings && (
          <Save
            file={{
              name: `${question.family}-${drawings.each[0]?.index.slice(0, 40)}.svg`,
              text: drawings.sheet,
            }}
            label="Save SVG"
          />
        )}
      </div>
    </>
  );
}
