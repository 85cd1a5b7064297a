// The control for one flag of a question.

import type { JSX } from "preact";
import { useEdit } from "../document";
import { atOnce, grammar } from "../engine";
import type { Question } from "../engine/types";
import { flagOf, set, takes } from "../question";
import { Field, Select } from "./controls";
import { inPlainWords, LABELS, rangeInWords, rangeOf } from "./words";

const RANGES = ["cells", "steps", "size", "cost", "parts", "n", "stones", "values"];

interface Props {
  question: Question;
  name: string;
  label?: string;
  /** An example of a value, or what it means to choose none. */
  hint?: string;
}

/** Why no board could take this value. */
export function whyNot(flag: string, value: string): string | undefined {
  const fault = value === "" ? undefined : atOnce({ op: "check", flag, value }).fault;
  if (!fault || !RANGES.includes(flag)) return fault && inPlainWords({ ...fault, places: [] });
  if (flag === "values" && !/\d\.\.-?\d/.test(value))
    return "write both ends, as in 0 to 3, or -1 to 1";
  const hint = "write a number, or a range such as 4 to 9, 4 or more, or up to 9";
  return value.includes("..") ? inPlainWords({ ...fault, places: [] }) : hint;
}

/** Nothing, if the family does not take the flag. */
export function FlagControl({
  question,
  name,
  label = LABELS[name] ?? name,
  hint,
}: Props): JSX.Element | null {
  const edit = useEdit();
  const { family } = question;
  if (!takes(family, name)) return null;
  const { isSwitch = false, choices = [] } = grammar.flags[name] ?? {};
  const given = flagOf(question, name);
  // A list is then another one, and begins again.
  const change = (value: string | boolean) => edit(set(question, { [name]: value, skip: "" }));
  if (isSwitch) {
    return (
      <label class="switch">
        <input type="checkbox" checked={given !== undefined} onChange={() => change(!given)} />
        {label}
      </label>
    );
  }
  const value = given?.value ?? "";
  if (choices.length === 0) {
    const isRange = RANGES.includes(name);
    const type = (typed: string): string | undefined => {
      const own = isRange ? rangeOf(typed) : typed;
      return whyNot(name, own) ?? change(own);
    };
    return (
      <Field {...{ label, hint }} value={isRange ? rangeInWords(value) : value} onChange={type} />
    );
  }
  const offered = choices.filter((choice) => choice !== hint || choice === value);
  return (
    <Select {...{ label, value }} choices={[["", hint ?? ""], ...offered]} onChange={change} />
  );
}
