// A text that takes effect at each key. The command line thus always holds it, faults and all.

import { useRef, useState } from "preact/hooks";
import { useDocument } from "../document";
import type { Draft } from "../document/draft";
import type { Question } from "../engine/types";

interface Typing {
  text: string;
  type: (text: string) => void;
  /** Why the text could not become part of the question. */
  refusal?: string;
}

/** The values that a text gives its flag. Blanks and spaces round them are only the box's. */
export function valuesIn(text: string, hasLines: boolean): string[] {
  return (hasLines ? text.split("\n") : [text]).map((own) => own.trim()).filter(Boolean);
}

export function useTyping(
  values: string[],
  hasLines: boolean,
  withValues: (values: string[]) => Question,
): Typing {
  const page = useDocument();
  const [typed, setTyped] = useState<{ text: string; refusal?: string; at: Draft }>();
  /** The last key: what it added to the length, and the draft that it made. */
  const last = useRef<{ growth: number; draft: Draft }>(undefined);
  // A rule that a link gives may run over several lines.
  const given = values.map((own) => (hasLines ? own.replace(/\\?\r?\n/g, " ") : own)).join("\n");
  const says = (text: string): string => valuesIn(text, hasLines).join("\n");
  const isCurrent = typed && (typed.at === page.draft || says(typed.text) === says(given));
  const text = isCurrent ? typed.text : given;
  const type = (next: string): void => {
    let refusal;
    if (says(next) !== says(given)) {
      // A run of typing or of erasing is one step to undo, and a paste or a cut is its own.
      const growth = next.length - text.length;
      const joins =
        Math.abs(growth) === 1 &&
        last.current?.growth === growth &&
        last.current.draft === page.draft;
      refusal = page.type(withValues(valuesIn(next, hasLines)), joins);
      last.current = refusal === undefined ? { growth, draft: page.draft } : undefined;
    }
    setTyped({ text: next, refusal, at: page.draft });
  };
  return { text, type, refusal: isCurrent ? typed.refusal : undefined };
}
