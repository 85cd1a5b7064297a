// A request to a worker, for as long as a view wants it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pool } from ".";
import type { Event, Fault, Replies, Request, SavedFile, Words } from "./types";

export interface Job<T = unknown> {
  request: Request | null;
  state: "working" | "done" | "failed";
  value?: T;
  fault?: Fault;
  /** What a command has printed, noted and saved so far. */
  out: string;
  notes: Words[];
  files: SavedFile[];
  /** The share that is done, if the engine has said. */
  progress?: number;
  cancel: () => void;
  retry: () => void;
}

type Report = Omit<Job, "request" | "cancel" | "retry"> & { key: string };

/** A table can print far more lines in this time than a page could draw. */
const MS_BETWEEN_UPDATES = 100;

function blank(key: string): Report {
  return { key, state: "working", out: "", notes: [], files: [] };
}

function after(record: Report, event: Event): Report {
  if ("out" in event) return { ...record, out: record.out + event.out };
  if ("note" in event) return { ...record, notes: [...record.notes, event.note] };
  if ("file" in event) return { ...record, files: [...record.files, event.file] };
  if ("progress" in event) return { ...record, progress: event.progress };
  if ("done" in event) return { ...record, state: "done", value: event.done };
  return "fault" in event ? { ...record, state: "failed", fault: event.fault } : record;
}

/** It never gives the answer to an earlier request. Without a request, it never ends. */
export function useJob<R extends Request>(request: R | null): Job<Replies[R["op"]]> {
  const [attempt, setAttempt] = useState(0);
  const text = JSON.stringify(request);
  const key = `${attempt} ${text}`;
  const [record, setReport] = useState(blank(key));
  const cancel = useRef(() => {});
  useLayoutEffect(() => {
    const request = JSON.parse(text) as Request | null;
    if (!request) return;
    let latest = blank(key);
    const timer = setInterval(() => setReport(latest), MS_BETWEEN_UPDATES);
    const ticket = pool.submit(request, (event) => {
      latest = after(latest, event);
      if (latest.state === "working") return;
      clearInterval(timer);
      setReport(latest);
    });
    cancel.current = ticket.cancel;
    return () => {
      clearInterval(timer);
      ticket.withdraw();
    };
  }, [key, text]);
  const own = (record.key === key ? record : blank(key)) as Omit<
    Job<Replies[R["op"]]>,
    "request" | "cancel" | "retry"
  >;
  return { ...own, request, cancel: () => cancel.current(), retry: () => setAttempt(attempt + 1) };
}

export function useCommand(line: string | null): Job<null> {
  return useJob(line === null ? null : { op: "run", line });
}

/** What a command with `--json` printed, once it has. */
export function printed<T>(job: Job): T | undefined {
  return job.state !== "working" && job.out ? (JSON.parse(job.out) as T) : undefined;
}
