// The list of solutions: one at a time, or a page of them.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { hrefOf, useEdit } from "../../document";
import { atOnce } from "../../engine";
import { useJob } from "../../engine/job";
import type { Drawings, Reading } from "../../engine/types";
import { Field, Save } from "../../parts/controls";
import { briefly, Picture } from "../../parts/figures";
import { useKeys } from "../../parts/keys";
import { Result } from "../../parts/result";
import { ask, flagOf, read, set, write } from "../../question";

const PER_PAGE = 48;
const MOST_PER_PAGE = 500;

function isWide(svg: string): boolean {
  const [, width, height] = /viewBox="\S+ \S+ (\S+) (\S+)"/.exec(svg) ?? [];
  return Number(width) > 2.5 * Number(height);
}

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
  // The last drawings of this list stay until the next have come, so that stepping does not flicker.
  const last = useRef<{ line: string; drawings?: Drawings }>({ line });
  const isOver = job.state === "failed" || count === "0" || last.current.line !== line;
  const drawings = job.value ?? (isOver ? undefined : last.current.drawings);
  last.current = { line, drawings };

  const go = (index: string) => edit(set(question, { skip: index === "0" ? "" : index }));
  const goTo = (typed: string): string | undefined => {
    const index = read(write(set(question, { skip: typed || "0" })))?.skip;
    if (index !== undefined && (!count || BigInt(index) < BigInt(count))) return go(index);
    return `write a whole number from 0${count ? ` to ${briefly(String(BigInt(count) - 1n))}` : ""}`;
  };
  const [here, stride] = [BigInt(skip), BigInt(limit)];
  const next =
    count && here + stride >= BigInt(count) ? undefined : () => go(String(here + stride));
  const back = here === 0n ? undefined : () => go(String(here > stride ? here - stride : 0n));
  const random =
    count && count !== "0"
      ? () => go(atOnce({ op: "random", below: count }).value ?? "0")
      : undefined;
  const first = back && (() => go("0"));
  const end = count && next && (() => go(String(((BigInt(count) - 1n) / stride) * stride)));
  useKeys({ " ": next, n: next, b: back, r: random, f: first, l: end || undefined });
  if (count === "0") return <></>;

  const figure = ({ index, caption, svg }: Drawings["each"][number]): JSX.Element => (
    <figure>
      <Picture svg={svg} alt={`Solution ${index}`} />
      <figcaption>{caption} </figcaption>
    </figure>
  );
  const linked = (each: Drawings["each"][number]): JSX.Element => (
    <a
      class={isWide(each.svg) ? "wide" : undefined}
      href={hrefOf(ask(question, "list", { skip: each.index, limit: "1" }))}
    >
      {figure(each)}
    </a>
  );
  return (
    <>
      <div class="fields stepper">
        <button type="button" aria-disabled={!first} onClick={first}>
          First
        </button>
        <button type="button" aria-disabled={!back} onClick={back}>
          Back
        </button>
        <button type="button" class="primary" aria-disabled={!next} onClick={next}>
          Next
        </button>
        <button type="button" aria-disabled={!end} onClick={end || undefined}>
          Last
        </button>
        <button type="button" aria-disabled={!random} onClick={random}>
          Random
        </button>
        <Field label="Go to number" value={skip} onChange={goTo} />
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
          They are numbered from 0.
          <span class="keys"> Keys: space next, B back, R random, F first, L last.</span>
        </p>
        {job.value && (
          <Save
            file={{
              name: `${question.family}-${job.value.each[0]?.index.slice(0, 40)}.svg`,
              text: job.value.sheet,
            }}
            label="Save SVG"
          />
        )}
      </div>
    </>
  );
}
