// The number that the Clue tool puts on a cell.

import type { JSX } from "preact";
import { Choices, Field } from "../../parts/controls";

const DIGITS = [..."0123456789"];

interface Props {
  number: string;
  onChange: (number: string) => void;
}

export function ClueNumber({ number, onChange }: Props): JSX.Element {
  const type = (typed: string): string | void =>
    /^-?\d{1,18}$/.test(typed)
      ? onChange(String(BigInt(typed)))
      : "write a whole number of up to 18 digits";
  return (
    <div class="fields numbers">
      <Choices
        label="Clue’s digit"
        kind="tools"
        choices={DIGITS.map((digit) => [digit, digit])}
        chosen={number}
        onChoose={onChange}
      />
      <Field label="Number" value={number} onChange={type} />
    </div>
  );
}
