// Small controls that several views share.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SavedFile } from "../engine/types";
import { sentence } from "./words";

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

export function Refusal({ message, id }: { message?: string; id?: string }): JSX.Element | null {
  if (message === undefined) return null;
  return (
    <p class="refusal" role="alert" id={id}>
      {sentence(message)}
    </p>
  );
}

/** For a form that opens a puzzle. What is pasted is its entry `text`. */
export function PasteBox({ hint }: { hint: string }): JSX.Element {
  return (
    <div class="fields">
      <textarea
        class="wide"
        name="text"
        rows={2}
        required
        aria-label="Link or map"
        placeholder={hint}
        spellcheck={false}
      />
      <button>Open</button>
    </div>
  );
}

interface FieldProps {
  label: string;
  value: string;
  /** Gives the reason, if it refuses the value. */
  onChange: (value: string) => string | undefined | void;
  hint?: string;
  /** Makes it a field for a whole number within these bounds. */
  range?: [number, number];
}

/** What is typed takes effect at Enter, or when the field is left. What is refused stays in it. */
export function Field({ label, value, onChange, hint, range }: FieldProps): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const id = useId();
  const [refusal, setRefusal] = useState<string>();
  const refuse = (reason: string | undefined): void => {
    // This also keeps a form round it from being sent.
    box.current?.setCustomValidity(reason === undefined ? "" : sentence(reason));
    setRefusal(reason);
  };
  const restore = (): void => {
    if (box.current) box.current.value = value;
    refuse(undefined);
  };
  useLayoutEffect(restore, [value]);
  const change = (): void => {
    const typed = box.current?.value.trim() ?? value;
    if (typed === value) return restore();
    const [min, max] = range ?? [];
    const isOutside =
      !/^\d+$/.test(typed) || Number(typed) < (min ?? 0) || Number(typed) > (max ?? 0);
    if (range && isOutside) return refuse(`write a whole number from ${min} to ${max}`);
    const reason = onChange(range ? String(Number(typed)) : typed) ?? undefined;
    // Another spelling of the value that it has changes nothing else.
    if (reason === undefined) restore();
    else refuse(reason);
  };
  const key = (event: KeyboardEvent): void => {
    if (event.key === "Escape") restore();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    change();
  };
  return (
    <>
      <label class={range ? "field number" : "field"}>
        <span>{label}</span>
        <input
          ref={box}
          data-value={value}
          placeholder={hint}
          inputMode={range && "numeric"}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={refusal !== undefined}
          aria-errormessage={refusal && id}
          onChange={change}
          onKeyDown={key}
        />
      </label>
      <Refusal id={id} message={refusal && `${label}: ${refusal}`} />
    </>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Each is a value, or a value and its name. */
  choices: (string | [string, string])[];
  onChange: (value: string) => void;
}

export function Select({ label, value, choices, onChange }: SelectProps): JSX.Element {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  return (
    <label class="field">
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
