// The drafts that a user has been through, in all views, and the latest of each view.

import { contentOf, type Draft, isDraft } from "./draft";
import { getObject, put } from "./storage";

/** docs/web.md has the format, which every later release must read. */
const KEY = "gridcount.v1.drafts";
/** A browser stores about five million characters for a site. */
const MOST_STORED = 1_000_000;

export class History {
  steps: Draft[] = [];
  /** The step that was shown last. */
  at = -1;
  latest: Record<string, Draft> = {};

  /** Whether this draft is that step, and not one that a link has opened since. */
  isAt(draft: Draft): boolean {
    const step = this.steps[this.at];
    return step !== undefined && contentOf(step) === contentOf(draft);
  }

  /** Makes it the current step, in place of any that were undone. */
  private reach(draft: Draft): void {
    if (this.isAt(draft)) this.steps[this.at] = draft;
    else this.steps.splice(++this.at, Infinity, draft);
  }

  /** With `joins`, it goes on with the last edit, as a drag does. */
  edit(before: Draft, after: Draft, joins: boolean): void {
    if (contentOf(before) === contentOf(after)) {
      if (this.isAt(before)) this.steps[this.at] = after;
      return;
    }
    const isJoined = joins && this.at > 0 && this.isAt(before);
    this.reach(before);
    this.steps.splice(isJoined ? this.at : ++this.at, Infinity, after);
  }

  /** What to undo to. From a link's draft, that is the last edit, so that none is undone unseen. */
  before(now: Draft): Draft | undefined {
    return this.steps[this.isAt(now) ? this.at - 1 : this.at];
  }

  after(now: Draft): Draft | undefined {
    return this.isAt(now) ? this.steps[this.at + 1] : undefined;
  }

  /** `earlier` is a step that was never shown here, such as a saved game before its last pick. */
  undo(now: Draft, earlier?: Draft): Draft | undefined {
    if (!earlier && !this.before(now)) return undefined;
    if (this.isAt(now)) this.steps[this.at] = now;
    else this.steps.splice(++this.at, 0, now);
    if (earlier) this.steps.splice(this.at++, 0, earlier);
    return this.steps[--this.at];
  }

  redo(now: Draft): Draft | undefined {
    return this.after(now) && this.steps[++this.at];
  }

  /** For this tab, and for the next that is opened. `address` may still be that of an older draft. */
  store(now: Draft, address: string): void {
    const size = (draft: Draft): number => draft.line.length + 40 * draft.kept.length + 60;
    let [first, last, room] = [this.at + 1, this.at + 1, MOST_STORED];
    const fits = (step?: Draft): boolean => step !== undefined && (room -= size(step)) >= 0;
    while (fits(this.steps[first - 1])) first--;
    while (fits(this.steps[last])) last++;
    const [steps, at] = [this.steps.slice(first, last), this.at - first];
    const text = JSON.stringify({ steps, at, latest: this.latest, now, address });
    put(KEY, text, "sessionStorage");
    put(KEY, text);
  }

  /** Gives the draft that this tab showed, if it has only been reloaded. */
  load(address: string): Draft | undefined {
    const own = getObject(KEY, "sessionStorage");
    const { steps, at, latest } = "steps" in own ? own : getObject(KEY);
    if (Array.isArray(steps) && steps.every(isDraft) && Number.isInteger(at))
      [this.steps, this.at] = [steps, Math.max(-1, Math.min(at as number, steps.length - 1))];
    const entries = Object.entries(Object(latest) as object).filter(([, own]) => isDraft(own));
    this.latest = Object.fromEntries(entries);
    return own.address === address && isDraft(own.now) ? own.now : undefined;
  }
}
