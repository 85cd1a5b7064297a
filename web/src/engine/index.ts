// The engine, twice: in workers for all counting, and on this thread for reading a command line
// and checking a move, which take no search and must not wait behind a count.

import address from "../../../target/gridcount.wasm?url";
import { Pool } from "./pool";
import type { Fault, Grammar, Replies, Request } from "./types";
import { Engine } from "./wasm";

export type Outcome<T> = { value: T; fault?: undefined } | { value?: undefined; fault: Fault };

let here: Engine;
export let pool: Pool;
export let grammar: Grammar;

export async function load(): Promise<void> {
  const response = await fetch(address);
  // Not every static host knows this type, without which a module cannot be streamed.
  const headers = { "Content-Type": "application/wasm" };
  const module = await WebAssembly.compileStreaming(new Response(response.body, { headers }));
  pool = new Pool(module);
  here = new Engine(module);
  const { value, fault } = atOnce({ op: "grammar" });
  if (fault) throw new Error(fault.problem.join(""));
  grammar = value;
}

export function atOnce<R extends Request>(request: R): Outcome<Replies[R["op"]]> {
  let outcome: unknown;
  here.answer(request, (event) => {
    if ("done" in event) outcome = { value: event.done };
    if ("fault" in event) outcome = event;
  });
  return outcome as Outcome<Replies[R["op"]]>;
}
