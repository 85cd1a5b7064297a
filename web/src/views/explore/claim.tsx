// A formula that someone claims for a strip, and the verdict on it.

import type { JSX } from "preact";
import { useEdit } from "../../document";
import type { Verdict } from "../../engine/types";
import { CodeBox } from "../../parts/code";
import { Field } from "../../parts/controls";
import { Digits } from "../../parts/figures";
import { FlagControl } from "../../parts/flag";
import { flagOf, set, valuesOf } from "../../question";
import type { ViewProps } from "../view";

export function Claim({ question }: ViewProps): JSX.Element {
  const edit = useEdit();
  const begin = (first: string): string | undefined =>
    /^\d*$/.test(first)
      ? edit(set(question, { n: first && `${first}..` }))
      : "write a whole number";
  return (
    <>
      <CodeBox
        label="A claim to prove or refute, as the OEIS writes it"
        hint="such as a(n) = 2*a(n-1) + a(n-2) for n > 2"
        values={valuesOf(question, "claim")}
        withValues={(claim) => set(question, { claim })}
      />
      <div class="fields shape">
        <Field
          label="First n"
          value={flagOf(question, "n")?.value?.replace(/\.\.$/, "") ?? ""}
          onChange={begin}
        />
        <FlagControl question={question} name="up-to-renaming" />
      </div>
    </>
  );
}

export function verdictOf(verdict: Verdict): string {
  return verdict.holds
    ? `The claim is proved, from n = ${verdict.from} on.`
    : `The claim is refuted at n = ${verdict.fails_at}.`;
}

export function Judged({ verdict }: { verdict: Verdict }): JSX.Element {
  return (
    <div class={verdict.holds ? "verdict proved" : "verdict"} role="status">
      <strong>{verdictOf(verdict)} </strong>
      {!verdict.holds && (
        <dl>
          <dt>The count is </dt>
          <dd>
            <Digits value={verdict.value} />{" "}
          </dd>
          <dt>The claim gives </dt>
          <dd>
            <Digits value={verdict.claimed} />{" "}
          </dd>
        </dl>
      )}
    </div>
  );
}
