// Small controls that several views share.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grammar } from "../engine";
import type { Question, SavedFile } from "../engine/types";
import { flagOf, set } from "../question";
import { useEdit } from "../views/view";

export function Copy({ text, label }: { text: string; label: string }): JSX.Element {
  const [said, setSaid] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setSaid("Copied");
    } catch {
      setSaid("Copy it by hand");
    }
    setTimeout(() => setSaid(undefined), 1500);
  };
  return (
    <button type="button" onClick={copy}>
      {said ?? label}
    </button>
  );
}

export function Save({ file, label }: { file: SavedFile; label: string }): JSX.Element {
  const save = (): void => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
    link.download = file.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <button type="button" onClick={save}>
      {label}
    </button>
  );
}

interface ChoicesProps<T> {
  label: string;
  kind: "tabs" | "tools";
  choices: [T, ComponentChildren][];
  chosen: T;
  onChoose: (choice: T) => void;
}

/** Buttons of which one is pressed. */
export function Choices<T>({
  label,
  kind,
  choices,
  chosen,
  onChoose,
}: ChoicesProps<T>): JSX.Element {
  return (
    <div class={kind} role="group" aria-label={label}>
      {choices.map(([choice, text]) => (
        <button type="button" aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  hint?: string;
  title?: string;
  /** Makes it a field for a whole number within these bounds. */
  range?: [number, number];
}

/** What is typed stays as it is until Enter, or until the field is left. */
export function Field({ label, value, onChange, hint, title, range }: FieldProps): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = value;
  }, [value]);
  const change = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.reportValidity()) onChange(input.value.trim());
  };
  const shared = { ref: box, placeholder: hint, autocomplete: "off", onChange: change };
  return (
    <label class="field" title={title}>
      <span>{label}</span>
      {range ? (
        <input {...shared} type="number" min={range[0]} max={range[1]} required />
      ) : (
        <input {...shared} autocapitalize="off" spellcheck={false} />
      )}
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Each is a value, or a value and its name. */
  choices: (string | [string, string])[];
  onChange: (value: string) => void;
  title?: string;
}

export function Select({ label, value, choices, onChange, title }: SelectProps): JSX.Element {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  return (
    <label class="field" title={title}>
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {pairs.map(([choice, name]) => (
          <option value={choice}>{name}</option>
        ))}
      </select>
    </label>
  );
}

export function takes(family: string, flag: string): boolean {
  return !grammar.families[family]?.refuses.includes(flag);
}

interface FlagProps {
  question: Question;
  name: string;
  label: string;
  /** An example of a value, or what it means to choose none. */
  hint?: string;
}

/** The control for one flag, if the family takes it. */
export function FlagControl({ question, name, label, hint }: FlagProps): JSX.Element | null {
  const edit = useEdit();
  const { family } = question;
  if (!takes(family, name)) return null;
  const { help, isSwitch = false, choices = [] } = grammar.flags[name] ?? {};
  const given = flagOf(question, name);
  const onChange = (value: string | boolean): void => edit(set(question, { [name]: value }));
  const shared = { label, title: help ?? undefined, value: given?.value ?? "", onChange };
  if (isSwitch) {
    return (
      <label class="switch" title={shared.title}>
        <input type="checkbox" checked={given !== undefined} onChange={() => onChange(!given)} />
        {label}
      </label>
    );
  }
  if (choices.length === 0) return <Field {...shared} hint={hint} />;
  const offered = choices.filter(
    (choice) => takes(family, `${name} ${choice}`) && (choice !== hint || choice === given?.value),
  );
  return <Select {...shared} choices={[["", hint ?? ""], ...offered]} />;
}
