// What every view is given.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Question, Reading } from "../engine/types";

export interface ViewProps {
  question: Reading;
}

export const Edit = createContext<(question: Question) => void>(() => {});

/** Gives a function that replaces the page's question. */
export function useEdit(): (question: Question) => void {
  return useContext(Edit);
}
