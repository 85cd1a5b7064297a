// Keys that work anywhere on a view.

import { useLayoutEffect } from "preact/hooks";

type Actions = Record<string, (() => void) | undefined>;

/** Such as `r`, `End`, `Ctrl+z` and `Ctrl+Shift+z`. A letter is the same in either case. */
function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const own = key.length === 1 ? key.toLowerCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${own}` : own;
}

function hasOwnUse(target: Element, name: string): boolean {
  if (target.matches("input:not([type=checkbox]), textarea")) {
    // Once its text has taken effect, undoing is the page's.
    const { value, dataset } = target as HTMLInputElement;
    return !name.startsWith("Ctrl+") || value !== dataset.value;
  }
  // A list would take a letter for the first of a choice.
  if (target.matches("select")) return !/^(Ctrl\+.*|[a-z])$/.test(name);
  return name === " " && target.matches("button, summary, input") && !pointed.has(target);
}

/** A key keeps its own meaning in a field, and so does space on a control reached by Tab. */
export function useKeys(actions: Actions): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      // A browser's filling of a field sends one without a key.
      const name = event.key ? nameOf(event) : "";
      if (!(name in actions) || event.altKey || event.defaultPrevented) return;
      if (hasOwnUse(event.target as Element, name)) return;
      // Also where there is nothing to do, as at the end of a list.
      if (actions[name] || name.length === 1) event.preventDefault();
      actions[name]?.();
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
