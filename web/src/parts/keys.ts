// Keys that work anywhere on a view.

import { useLayoutEffect } from "preact/hooks";

/** A key keeps its own meaning in a field, and so does space on a control reached by Tab. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const [target, action] = [event.target as Element, actions[event.key]];
      const isControl =
        event.key === " " && target.matches("button, summary, input") && !pointed.has(target);
      const isTyped = target.matches("input:not([type=checkbox]), textarea, select");
      if (!action || isControl || isTyped || event.defaultPrevented) return;
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** The control that has the focus, if a click gave it. */
const pointed = new WeakSet<Element>();
addEventListener("focusin", ({ target }) => {
  if ((target as Element).matches(":focus-visible")) pointed.delete(target as Element);
  else pointed.add(target as Element);
});
