// Hands requests to the worker in turn. Work is stopped by ending the worker, as a static host
// cannot send the headers that would let the two threads share a flag.

import { type Event, type Fault, INTERRUPTED, type Request, TOO_LARGE } from "./types";

/** Unwanted work may finish within this time, which saves what the worker has stored. */
const GRACE_MS = 150;

interface Job {
  request: Request;
  listen: (event: Event) => void;
}

export class Queue {
  private worker: Worker | undefined;
  private waiting: Job[] = [];
  private running: Job | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly module: WebAssembly.Module) {
    this.worker = this.spawn();
  }

  /** Gives a function that withdraws the request. */
  submit(request: Request, listen: Job["listen"]): () => void {
    const job = { request, listen };
    this.waiting.push(job);
    this.next();
    return () => {
      job.listen = () => {};
      this.waiting = this.waiting.filter((other) => other !== job);
      if (this.running === job) this.stopAfter(GRACE_MS, { status: INTERRUPTED, message: "" });
    };
  }

  cancelAll(): void {
    const fault = { status: INTERRUPTED, message: "" };
    for (const job of this.waiting.splice(0)) job.listen({ fault });
    this.stop(fault);
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Event>) => {
      if (worker === this.worker) this.receive(data);
    };
    worker.onerror = () => {
      const message = "the engine could not be started; check the connection, and try again";
      if (worker === this.worker) this.stop({ status: 2, message });
    };
    worker.postMessage(this.module);
    return worker;
  }

  private receive(event: Event): void {
    if ("deadline" in event) {
      const message = `--time ran out after ${event.deadline} s; raise it, or ask for less`;
      return this.stopAfter(1000 * event.deadline, { status: TOO_LARGE, message });
    }
    const job = this.running;
    if ("done" in event || "fault" in event) {
      clearTimeout(this.timer);
      this.running = undefined;
    }
    job?.listen(event);
    this.next();
  }

  private next(): void {
    if (this.running) return;
    this.running = this.waiting.shift();
    if (this.running) (this.worker ??= this.spawn()).postMessage(this.running.request);
  }

  private stopAfter(ms: number, fault: Fault): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(fault), Math.min(ms, 2 ** 31 - 1));
  }

  private stop(fault: Fault): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.receive({ fault });
  }
}
