// The thread that counts. It is sent the module first, and then one request at a time.

import type { Request } from "./types";
import { Engine } from "./wasm";

let engine: Engine | undefined;

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if ("op" in data) engine?.answer(data, (event) => postMessage(event));
  else engine = new Engine(data);
};
