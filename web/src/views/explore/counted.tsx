// The count of one board, and the ways to see its solutions.

import type { JSX } from "preact";
import { useEdit } from "../../document";
import { printed, useCommand, useJob } from "../../engine/job";
import type { Question, Reading } from "../../engine/types";
import { Choices } from "../../parts/controls";
import { briefly, Headline, Table } from "../../parts/figures";
import { useKeys } from "../../parts/keys";
import { Result } from "../../parts/result";
import { FlagControl } from "../../parts/rules";
import { sentence } from "../../parts/words";
import { ask, flagOf, set, write } from "../../question";
import { Printed } from "../printed";
import type { ViewProps } from "../view";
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
};

function tabOf(question: Reading): string {
  if (question.verb === "list") return isOneByOne(question) ? "One by one" : "Gallery";
  return { heatmap: "Heat map", solve: "Solve" }[question.verb] ?? "Count";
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
  // A board that is solved at once may be far too large to count.
  const job = useCommand(verb === "solve" ? null : write(set(counting, { json: true })));
  const { count, by } = printed<Count>(job) ?? {};
  const modulus = flagOf(question, "mod")?.value;
  const isNone = count === "0" && !modulus;
  const hasClasses = flagOf(question, "up-to-symmetry") !== undefined;
  const heading = `Solutions${hasClasses ? ", up to symmetry" : ""}${modulus ? `, modulo ${modulus}` : ""}`;
  const open = (tab: string): void => void edit(TABS[tab]?.(question) ?? question);
  useKeys(verb === "count" ? { " ": () => open("One by one") } : {});
  // Solutions can still be found where a count is too large, or was cancelled.
  const mayShow =
    verb === "solve" || (job.state !== "working" && !isNone && job.fault?.kind !== "BadInput");
  return (
    <>
      <Choices
        label="Show"
        kind="tabs"
        choices={Object.keys(TABS).map((tab) => [tab, tab])}
        chosen={tabOf(question)}
        onChoose={open}
      />
      {verb !== "solve" && (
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
                  rows={Object.entries(by)}
                />
              </>
            )}
          </Result>
          {isNone && <Why question={question} />}
        </div>
      )}
      {["count", "list"].includes(verb) && (
        <div class="fields">
          {verb === "count" && <FlagControl question={question} name="by" hint="all together" />}
          {verb === "count" && <FlagControl question={question} name="mod" hint="such as 1e9+7" />}
          {!question.isGraph && <FlagControl question={question} name="up-to-symmetry" />}
        </div>
      )}
      {verb === "list" && <Solutions question={question} count={count} isReady={mayShow} />}
      {mayShow && ["heatmap", "solve"].includes(verb) && (
        <Printed line={write(question)} question={question} hasGlance={verb === "solve"} />
      )}
    </>
  );
}
