// The address holds the question: `#q=` and then its URL-encoded command line.

import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Browsers refuse more than about three changes of address a second. */
const MS_BETWEEN_WRITES = 350;

export function linkTo(line: string): string {
  // Half a surrogate pair cannot be encoded, and the round trip replaces it.
  const whole = new TextDecoder().decode(new TextEncoder().encode(line));
  return line ? `#q=${encodeURIComponent(whole)}` : "#";
}

/** A link that is damaged gives a line with the damage in it, which the engine then names. */
function lineOf(hash: string): string {
  if (!hash.startsWith("#q=")) return hash.slice(1);
  // Some encoders write a space as +. With the others, it is that of 1e9+7.
  const plus = hash.includes("%20") ? "%2B" : "+";
  return (
    new URLSearchParams(hash.slice(1).replaceAll("&", "%26").replaceAll("+", plus)).get("q") ?? ""
  );
}

/** The line in the address, and a way to change it without a new entry in the history. */
export function useAddress(): [string, (line: string) => void] {
  const [line, setLine] = useState(lineOf(location.hash));
  const writes = useRef({ last: -Infinity, timer: 0, flush: () => {} });
  useLayoutEffect(() => {
    const follow = (): void => {
      clearTimeout(writes.current.timer);
      writes.current.flush = () => {};
      setLine(lineOf(location.hash));
    };
    // A link must not leave the last edit out of the history.
    const flush = (event: MouseEvent): void => {
      if ((event.target as Element).closest("a")) writes.current.flush();
    };
    addEventListener("hashchange", follow);
    addEventListener("click", flush, true);
    return () => {
      removeEventListener("hashchange", follow);
      removeEventListener("click", flush, true);
    };
  }, []);
  const replace = useCallback((line: string) => {
    const own = writes.current;
    setLine(line);
    own.flush = () => {
      clearTimeout(own.timer);
      Object.assign(own, { last: performance.now(), flush: () => {} });
      history.replaceState(null, "", linkTo(line));
    };
    const wait = own.last + MS_BETWEEN_WRITES - performance.now();
    clearTimeout(own.timer);
    if (wait > 0) own.timer = window.setTimeout(own.flush, wait);
    else own.flush();
  }, []);
  return [line, replace];
}
