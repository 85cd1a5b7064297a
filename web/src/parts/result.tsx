// A job as it stands: its progress, its answer, or why it has none.

import type { ComponentChildren, JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Job } from "../engine/job";
import { withProgram } from "./command-line";
import { ReportFault } from "./faults";
import { caretOf, sentence, useWords } from "./words";

/** Work that is over sooner shows no bar. */
const DELAY_MS = 300;
/** From here on, the bar says that the command would do better. */
const LONG_SECONDS = 300;

function roughly(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return seconds < 2e5 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86400)} days`;
}

function Progress({ job, command }: { job: Job; command: string }): JSX.Element | null {
  const done = job.progress;
  const [isDue, setDue] = useState(false);
  // The pace is taken from the first report, as planning comes before it.
  const first = useRef<{ at: number; done: number }>(undefined);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setDue(true), DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (done !== undefined && (!first.current || done < first.current.done))
    first.current = { at: performance.now(), done };
  if (!isDue) return null;
  const seconds = (performance.now() - (first.current?.at ?? Infinity)) / 1000;
  const gained = (done ?? 0) - (first.current?.done ?? 0);
  const left = seconds > 1.5 && gained > 0 ? (seconds * (1 - (done ?? 0))) / gained : undefined;
  return (
    <div class="working">
      {done === undefined ? (
        <progress key="unknown" aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={done} />
      )}
      <span>{left === undefined ? "Working…" : `About ${roughly(left)} left`}</span>
      <button type="button" onClick={job.cancel}>
        Cancel
      </button>
      {left !== undefined && left > LONG_SECONDS && (
        <div class="fault large">
          <p>This is too big for a browser to do soon. It is faster on every core, as:</p>
          <pre>{withProgram(command)}</pre>
        </div>
      )}
    </div>
  );
}

function Failure({ job, command }: { job: Job; command: string }): JSX.Element | null {
  const words = useWords();
  if (!job.fault) return null;
  const [{ kind, problem }, message] = [job.fault, words(job.fault)];
  if (kind === "Cancelled") {
    return (
      <p class="row">
        Cancelled.{" "}
        <button type="button" onClick={job.retry}>
          Run again
        </button>
      </p>
    );
  }
  // A fixed limit is the command's too, so running that would not help.
  if (kind === "OverBudget") {
    return (
      <div class="fault large" role="alert">
        <strong>Too big for a browser</strong>
        <p>{sentence(message)}</p>
        <p>To try it with all of a machine’s memory and cores, run:</p>
        <pre>{withProgram(command)}</pre>
      </div>
    );
  }
  if (problem.length === 0) return null;
  const caret = caretOf(job.fault);
  return (
    <div class={kind === "NoSolution" ? "fault none" : "fault"} role="alert">
      {kind !== "NoSolution" && <strong>This cannot be answered</strong>}
      <p>{kind === "NoSolution" ? sentence(message) : message}</p>
      {caret && (
        <pre class="caret" tabIndex={0}>
          {caret}
        </pre>
      )}
    </div>
  );
}

interface Props {
  job: Job;
  /** The command line that does the same. */
  command: string;
  /** Whether it answers the question in the address. */
  isAnswer?: boolean;
  /** Whether its children show what has come so far. If not, they wait for the end. */
  isPartial?: boolean;
  /** The answer in a line, once there is one. A phone keeps it in view. */
  glance?: string;
  children?: ComponentChildren;
}

function Glance({ job, text }: { job: Job; text: string }): JSX.Element {
  const failed = job.fault?.kind === "Cancelled" ? "Cancelled" : "No answer. See why";
  const show = ({ currentTarget }: { currentTarget: Element }): void =>
    currentTarget.parentElement?.scrollIntoView({ block: "center" });
  // It only repeats the answer, so it is neither read out nor reached by Tab.
  return (
    <button type="button" class="glance" aria-hidden tabIndex={-1} onClick={show}>
      {{ working: "Working…", failed, done: text }[job.state]}
    </button>
  );
}

export function Result({
  job,
  command,
  isAnswer,
  isPartial,
  glance,
  children,
}: Props): JSX.Element {
  const words = useWords();
  const isWorking = job.state === "working";
  const report = useContext(ReportFault);
  const fault = isAnswer ? job.fault : undefined;
  useLayoutEffect(() => {
    if (!fault) return;
    report(fault);
    return () => report(undefined);
  }, [fault, report]);
  return (
    <div class="result">
      <div id={isAnswer ? "answer" : undefined} aria-busy={isWorking}>
        {(job.state === "done" || isPartial) && children}
        <Failure job={job} command={command} />
      </div>
      {isWorking && job.request && (
        <Progress key={JSON.stringify(job.request)} job={job} command={command} />
      )}
      {job.notes.map((note) => (
        <p class="note">{sentence(words(note))}</p>
      ))}
      {glance !== undefined && <Glance job={job} text={glance} />}
    </div>
  );
}
