// A box for expressions, with each fault marked in its place.

import type { ComponentChildren, JSX } from "preact";
import { useContext, useId, useMemo } from "preact/hooks";
import { atOnce } from "../engine";
import type { Fault, Question } from "../engine/types";
import { AnswersFault } from "./faults";
import { useTyping } from "./typing";
import { inPlainWords, sentence } from "./words";

interface Props {
  label: string;
  hint: string;
  values: string[];
  withValues: (values: string[]) => Question;
  /** The flag that reads a value without a board, if there is one. */
  flag?: string;
  /** Whether each line is a value. */
  hasLines?: boolean;
  onFocus?: (hasFocus: boolean) => void;
}

/** Where in a value the fault lies, if its caret is in that value. */
function placeIn(typed: string, fault: Fault | undefined): number | undefined {
  const { text, at } = fault?.places.find(({ at }) => at !== undefined) ?? {};
  if (text === undefined || at === undefined) return undefined;
  return atOnce({ op: "locate", typed, text, at }).value ?? undefined;
}

/** Marks the word or the sign that begins at a place, or the gap after the end. */
function underlined(line: string, at: number): ComponentChildren {
  const [faulty = ""] = /^([\p{L}\p{N}_]+|[^])/u.exec(line.slice(at)) ?? [];
  return [line.slice(0, at), <mark>{faulty}</mark>, line.slice(at + faulty.length)];
}

export function CodeBox({
  label,
  hint,
  values,
  withValues,
  flag,
  hasLines = false,
  onFocus,
}: Props): JSX.Element {
  const id = useId();
  const { text, type, refusal } = useTyping(values, hasLines, withValues);
  const answers = useContext(AnswersFault);
  const lines = useMemo(() => {
    const examine = (line: string) => {
      const value = line.trim();
      const own = flag && value ? atOnce({ op: "check", flag, value }).fault : undefined;
      const at = value ? placeIn(line, own ?? answers) : undefined;
      return { line, at, fault: at === undefined ? own : (own ?? answers) };
    };
    return (hasLines ? text.split("\n") : [text]).map(examine);
  }, [text, flag, hasLines, answers]);
  const messages = lines.flatMap(({ fault }, number) => {
    const message = fault && inPlainWords({ ...fault, places: [] });
    return !message ? [] : lines.length > 1 ? `line ${number + 1}: ${message}` : message;
  });
  if (refusal !== undefined) messages.push(refusal);
  // The text is drawn twice: the copy behind has the marks, and gives the box its height.
  return (
    <div class="code">
      <label for={id}>{label}</label>
      <div class="layers">
        <div aria-hidden>
          {lines.map(({ line, at }) => (
            <div>{at === undefined ? line || (text ? " " : hint) : underlined(line, at)}</div>
          ))}
        </div>
        <textarea
          id={id}
          rows={1}
          value={text}
          data-value={refusal === undefined ? text : undefined}
          placeholder={hint}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          aria-invalid={messages.length > 0}
          aria-describedby={`${id}-faults`}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !hasLines && !event.isComposing) event.preventDefault();
          }}
          onFocus={() => onFocus?.(true)}
          onBlur={() => onFocus?.(false)}
        />
      </div>
      <div id={`${id}-faults`}>
        {messages.map((message) => (
          <p class="refusal">{sentence(message)}</p>
        ))}
      </div>
    </div>
  );
}
