// Hands the answer's fault to the box that holds its text. Only a worker compiles a rule, so only
// the answer knows that it divides by 0, say.

import { type ComponentChildren, createContext, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fault } from "../engine/types";

export const AnswersFault = createContext<Fault | undefined>(undefined);
export const ReportFault = createContext<(fault: Fault | undefined) => void>(() => {});

export function Faults({ children }: { children: ComponentChildren }): JSX.Element {
  const [fault, report] = useState<Fault>();
  return (
    <ReportFault.Provider value={report}>
      <AnswersFault.Provider value={fault}>{children}</AnswersFault.Provider>
    </ReportFault.Provider>
  );
}
