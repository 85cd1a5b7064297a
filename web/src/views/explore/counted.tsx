// The count of one board, and the ways to see its solutions.

import type { JSX } from "preact";
import { useEdit } from "../../document";
import { printed, useCommand, useJob } from "../../engine/job";
import type { Question, Reading } from "../../engine/types";
import { Choices } from "../../parts/controls";
import { briefly, Headline, Table } from "../../parts/figures";
import { useKeys } from "../../parts/keys";
import { Result } from "../../parts/result";
import { FlagControl } from "../../parts/flag";
import { sentence } from "../../parts/words";
import { ask, flagOf, freshSeed, set, write } from "../../question";
import { Printed } from "../printed";
import type { ViewProps } from "../view";
import { Chances, CountBy, Goal, Draws } from "./asking";
import { isOneByOne, Solutions } from "./solutions";

interface Count {
  count: string;
  by?: Record<string, string>;
}

const TABS: Record<string, (question: Reading) => Question> = {
  Count: (question) => ask(question, "count"),
  "One by one": (question) =>
    ask(question, "list", { skip: flagOf(question, "skip")?.value ?? "", limit: "1" }),
  Gallery: (question) => ask(question, "list", { skip: flagOf(question, "skip")?.value ?? "" }),
  "Heat map": (question) => ask(question, "heatmap"),
  Solve: (question) => ask(question, "solve"),
  Sample: (question) => ask(question, "sample", { samples: "6", seed: freshSeed() }),
  Best: (question) => ask(question, "best", { max: true }),
  Chance: (question) => ask(question, "probability", { p: flagOf(question, "p")?.value ?? "0.9" }),
};

/** These show no count. A board that is solved at once may be far too large for one. */
const UNCOUNTED: Record<string, string> = {
  solve: "Solve",
  sample: "Sample",
  best: "Best",
  probability: "Chance",
};

function tabOf(question: Reading): string {
  if (question.verb === "list") return isOneByOne(question) ? "One by one" : "Gallery";
  return question.verb === "heatmap" ? "Heat map" : (UNCOUNTED[question.verb] ?? "Count");
}

function headingOf(question: Question): string {
  const classes = ["symmetry", "renaming"].filter((own) => flagOf(question, `up-to-${own}`));
  const modulus = flagOf(question, "mod")?.value;
  const upTo = classes.length > 0 && `up to ${classes.join(" and ")}`;
  return ["Solutions", upTo, modulus && `modulo ${modulus}`].filter(Boolean).join(", ");
}

/** An object gives its negative and its huge keys last. */
function ascending(by: Record<string, string>): string[][] {
  // Keys may have decimals, and more digits than a float.
  const scaled = (key: string): bigint => {
    const [whole = "", decimals = ""] = key.split(".");
    return BigInt(whole + decimals.padEnd(40, "0"));
  };
  return Object.entries(by).sort(([a], [b]) => (scaled(a) < scaled(b) ? -1 : 1));
}

export function Why({ question }: { question: Question }): JSX.Element {
  const { value } = useJob({ op: "why", line: write(ask(question, "list")) });
  return (
    <>
      {value && (
        <p class="fault none" role="status">
          {sentence(`there is no solution: ${value}`)}
        </p>
      )}
    </>
  );
}

export function Counted({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const { verb } = question;
  const counting = verb === "count" ? question : ask(question, "count");
  const isCounted = !(verb in UNCOUNTED);
  const job = useCommand(isCounted ? write(set(counting, { json: true })) : null);
  const { count, by } = printed<Count>(job) ?? {};
  const isNone = count === "0" && !flagOf(question, "mod");
  const heading = headingOf(question);
  const open = (tab: string): void => {
    if (tab !== UNCOUNTED[verb]) edit(TABS[tab]?.(question) ?? question);
  };
  useKeys(verb === "count" ? { " ": () => open("One by one") } : {});
  // Solutions can still be found where a count is too large, or was cancelled.
  const mayShow =
    !isCounted || (job.state !== "working" && !isNone && job.fault?.kind !== "BadInput");
  return (
    <>
      <Choices
        label="Show"
        kind="tabs"
        choices={Object.keys(TABS).map((tab) => [tab, tab])}
        chosen={tabOf(question)}
        onChoose={open}
      />
      {isCounted && (
        <div class="count">
          <h2>{heading}</h2>
          <Result
            job={job}
            command={write(counting)}
            isAnswer={verb === "count" || !mayShow}
            glance={`${heading}: ${briefly(count)}`}
          >
            {count && <Headline value={count} />}
            {by && !isNone && (
              <>
                {" "}
                <Table
                  heads={[flagOf(question, "by")?.value ?? "", "solutions"]}
                  rows={ascending(by)}
                />
              </>
            )}
          </Result>
          {isNone && <Why question={question} />}
        </div>
      )}
      {verb === "best" && <Goal question={question} />}
      {["probability", "heatmap"].includes(verb) && <Chances question={question} />}
      {["count", "list", "sample"].includes(verb) && (
        <div class="fields">
          {verb === "count" && <CountBy question={question} />}
          {verb === "sample" && <Draws question={question} />}
          {verb === "count" && <FlagControl question={question} name="mod" hint="such as 1e9+7" />}
          {!question.isGraph && <FlagControl question={question} name="up-to-symmetry" />}
          <FlagControl question={question} name="up-to-renaming" />
        </div>
      )}
      {verb === "list" && <Solutions question={question} count={count} isReady={mayShow} />}
      {mayShow && (verb === "heatmap" || !isCounted) && (
        <Printed line={write(question)} question={question} hasGlance={!isCounted} />
      )}
    </>
  );
}
