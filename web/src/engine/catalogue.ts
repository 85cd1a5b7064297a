// The catalogue of OEIS entries, which is fetched only when it is wanted.

import { useEffect, useState } from "preact/hooks";
import address from "../../../catalogue/oeis.jsonl?url";
import { atOnce } from ".";
import type { Entry, Request } from "./types";

type Lookup = Extract<Request, { op: "search" }> | { op: "entries"; line: string };

let loading: Promise<boolean> | undefined;

async function load(): Promise<boolean> {
  const response = await fetch(address).catch(() => undefined);
  const text = response?.ok ? await response.text().catch(() => "") : "";
  // A host may answer with a page of its own.
  const isLoaded = text.startsWith('{"id"');
  if (isLoaded) atOnce({ op: "catalogue", text });
  else loading = undefined;
  return isLoaded;
}

/** `undefined` while the catalogue is on its way, and `null` if it cannot be had. */
export function useEntries(lookup: Lookup): Entry[] | undefined | null {
  const [isLoaded, setLoaded] = useState<boolean>();
  useEffect(() => void (loading ??= load()).then(setLoaded), []);
  if (!isLoaded) return isLoaded === undefined ? undefined : null;
  return (atOnce(lookup).value ?? []).map((line) => JSON.parse(line) as Entry);
}
