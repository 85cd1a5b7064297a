// Runs the engine's module on this thread. `web/engine` is the other side.

import { type Event, faultOf, type Request } from "./types";

const MS_BETWEEN_REPORTS = 80;

interface Exports {
  memory: WebAssembly.Memory;
  room_for_request(bytes: number): number;
  answer_request(): void;
}

export class Engine {
  private exports: Exports | null = null;
  private listen: (event: Event) => void = () => {};
  private panic: string | null = null;
  private reportedAt = 0;

  constructor(private readonly module: WebAssembly.Module) {}

  /** The last event is `done` or `fault`. */
  answer(request: Request, listen: (event: Event) => void): void {
    this.listen = listen;
    this.panic = null;
    try {
      const exports = (this.exports ??= this.instantiate());
      const bytes = new TextEncoder().encode(JSON.stringify(request));
      const room = exports.room_for_request(bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer, room, bytes.length).set(bytes);
      exports.answer_request();
    } catch (error) {
      // After a trap, nothing in its memory can be trusted.
      this.exports = null;
      const cause = this.panic ?? `most likely for lack of memory (${String(error)})`;
      listen({ fault: faultOf("OverBudget", `the engine stopped: ${cause}`) });
    }
  }

  private instantiate(): Exports {
    const page = {
      tell: (at: number, bytes: number): void => {
        const text = new Uint8Array(exports.memory.buffer, at >>> 0, bytes >>> 0);
        const event = JSON.parse(new TextDecoder().decode(text)) as Event | { panic: string };
        if ("panic" in event) this.panic = event.panic;
        else this.listen(event);
      },
      progress: (done: number): void => {
        if (performance.now() - this.reportedAt < MS_BETWEEN_REPORTS) return;
        this.reportedAt = performance.now();
        this.listen({ progress: done });
      },
      entropy: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    };
    const exports = new WebAssembly.Instance(this.module, { page }).exports as unknown as Exports;
    return exports;
  }
}
