// Gives each request a worker, so that none waits behind another. Work is stopped by ending its
// worker, as a static host cannot send the headers that would let two threads share a flag.

import { type Event, type Fault, faultOf, type Request } from "./types";

/** Unwanted work may finish within this time, which saves what its worker has stored. */
const GRACE_MS = 150;
/** Most work is over so soon that a new worker would be slower than waiting. */
const PATIENCE_MS = 40;
/** A worker never gives memory back, so few are kept. */
const MOST_IDLE = 2;
/** These use what an earlier request has stored, and any command drops it. */
const STORING = ["drawings", "pattern"];
const CANCELLED = faultOf("Cancelled");

type Listener = (event: Event) => void;
type Timer = ReturnType<typeof setTimeout>;

interface Job {
  request: Request;
  listen: Listener;
  /** Ends its wait for a worker, or its time on one. */
  timer?: Timer;
}

interface Lane {
  worker: Worker;
  job?: Job;
  hasStored: boolean;
}

export interface Ticket {
  /** Its listener is told. */
  cancel: () => void;
  /** Its listener hears no more. */
  withdraw: () => void;
}

export class Pool {
  private lanes: Lane[] = [];
  private waiting: Job[] = [];

  constructor(private readonly module: WebAssembly.Module) {
    this.spawn();
  }

  submit(request: Request, listen: Listener): Ticket {
    const job: Job = { request, listen };
    const stores = STORING.includes(request.op);
    const idle = this.lanes.filter((lane) => !lane.job);
    // Stored solutions are worth the wait for a step that has just been withdrawn.
    const stored = stores ? this.lanes.find((lane) => lane.hasStored) : undefined;
    const lane = stored ?? idle.find((lane) => !lane.hasStored) ?? idle[0];
    if (lane && !lane.job) this.start(job, lane);
    else {
      this.waiting.push(job);
      const find = (): Lane => this.lanes.find((lane) => !lane.job) ?? this.spawn();
      job.timer = setTimeout(() => this.start(job, find()), stored ? 2 * GRACE_MS : PATIENCE_MS);
    }
    const withdraw = (): void => {
      job.listen = () => {};
      this.stopAfter(this.waiting.includes(job) ? undefined : GRACE_MS, job, CANCELLED);
    };
    return { cancel: () => this.stopAfter(undefined, job, CANCELLED), withdraw };
  }

  private spawn(): Lane {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const lane: Lane = { worker, hasStored: false };
    worker.onmessage = ({ data }: MessageEvent<Event>) => this.receive(lane, data);
    worker.onerror = () => {
      const message = "the engine could not be started; check the connection, and try again";
      this.end(lane);
      this.receive(lane, { fault: faultOf("BadInput", message) });
    };
    worker.postMessage(this.module);
    this.lanes.push(lane);
    return lane;
  }

  private start(job: Job, lane: Lane): void {
    clearTimeout(job.timer);
    this.waiting = this.waiting.filter((other) => other !== job);
    lane.job = job;
    lane.hasStored =
      STORING.includes(job.request.op) || (lane.hasStored && job.request.op !== "run");
    lane.worker.postMessage(job.request);
  }

  private receive(lane: Lane, event: Event): void {
    const { job } = lane;
    if (!job) return;
    if ("deadline" in event) {
      const message = `--time ran out after ${event.deadline} s; raise it, or ask for less`;
      return this.stopAfter(1000 * event.deadline, job, faultOf("OutOfTime", message));
    }
    if ("done" in event || "fault" in event) {
      clearTimeout(job.timer);
      lane.job = undefined;
      const [next] = this.waiting;
      if (next && this.lanes.includes(lane)) this.start(next, lane);
      const idle = this.lanes.filter((own) => !own.job && !own.hasStored);
      if (this.lanes.filter((own) => !own.job).length > MOST_IDLE) this.end(idle.at(-1) ?? lane);
    }
    job.listen(event);
  }

  /** At once, without a time. A job that is over is left alone. */
  private stopAfter(ms: number | undefined, job: Job, fault: Fault): void {
    const lane = this.lanes.find((own) => own.job === job);
    clearTimeout(job.timer);
    if (lane && ms !== undefined) {
      job.timer = setTimeout(
        () => this.stopAfter(undefined, job, fault),
        Math.min(ms, 2 ** 31 - 1),
      );
    } else if (lane) {
      this.end(lane);
      this.receive(lane, { fault });
    } else if (this.waiting.includes(job)) {
      this.waiting = this.waiting.filter((other) => other !== job);
      job.listen({ fault });
    }
  }

  private end(lane: Lane): void {
    lane.worker.terminate();
    this.lanes = this.lanes.filter((other) => other !== lane);
  }
}
