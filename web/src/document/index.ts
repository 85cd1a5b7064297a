// The page's one document: the draft on the screen, its history and its address.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Question, Reading } from "../engine/types";
import { write } from "../question";
import { AddressBar, addressOf, linkTo } from "./address";
import { boardOf, type Draft, drafted, opened, questionOf } from "./draft";
import { isBehind, nameOf, saveGame } from "./games";
import { History } from "./history";

/** So many recent steps are searched for what a link's board had kept aside. */
const STEPS_SEARCHED = 10;

/** Gives the reason if the question is refused, and then changes nothing. */
export type Edit = (question: Question, joinsLast?: boolean) => string | undefined;

export class Document {
  draft: Draft = { line: "", kept: [], isAnchored: false };
  question: Reading | undefined;
  isDamaged = false;
  /** How often the same line has been asked again. */
  runs = 0;
  private onChange: () => void = () => {};
  private readonly history = new History();
  private readonly address = new AddressBar(() => this.store());

  /** `placeOf` names the view that a question is the latest of. */
  constructor(private readonly placeOf: (question: Reading) => string | undefined) {
    const reloaded = this.history.load(location.hash);
    if (reloaded) this.show(reloaded);
    else this.follow();
    addEventListener("hashchange", () => this.follow());
    addEventListener("storage", () => this.onChange());
    // A link must not leave the last edit out of the browser's history.
    const leave = ({ target }: Event): void => {
      if ((target as Element).closest("a")) this.address.flush();
    };
    addEventListener("click", leave, true);
  }

  watch(onChange: () => void): void {
    this.onChange = onChange;
  }

  latest(place: string): Draft | undefined {
    return this.history.latest[place];
  }

  edit: Edit = (question, joinsLast = false) => this.take(drafted(question), joinsLast);

  /** An edit of a text such as a rule. Its faults are kept, and are for the answer to tell. */
  type: Edit = (question, joinsLast = false) => this.take(drafted(question, true), joinsLast);

  /** Asks a typed line, as a link to it would. */
  open(line: string): void {
    this.address.flush();
    if (location.hash !== linkTo(line)) location.hash = linkTo(line);
    else this.runs++;
    this.onChange();
  }

  canUndo(): boolean {
    return this.history.before(this.draft) !== undefined;
  }

  canRedo(): boolean {
    return this.history.after(this.draft) !== undefined;
  }

  /** `earlier` is the question one move ago, for where the history has no step on this board. */
  undo(earlier?: Question): void {
    const before = this.history.before(this.draft);
    const hasOwn =
      before !== undefined &&
      this.history.isAt(this.draft) &&
      boardOf(before) === boardOf(this.draft);
    const made = earlier && !hasOwn ? drafted(earlier) : undefined;
    this.move(this.history.undo(this.draft, typeof made === "string" ? undefined : made));
  }

  redo(): void {
    this.move(this.history.redo(this.draft));
  }

  private take(draft: Draft | string, joinsLast: boolean): string | undefined {
    if (typeof draft === "string") return draft;
    this.history.edit(this.draft, draft, joinsLast);
    this.move(draft);
    return undefined;
  }

  private follow(): void {
    const { line, isDamaged } = addressOf(location.hash);
    const { steps, at, latest } = this.history;
    this.address.forget();
    this.isDamaged = isDamaged;
    if (isDamaged) {
      [this.draft, this.question] = [{ line, kept: [], isAnchored: false }, undefined];
      return this.onChange();
    }
    const recent = steps.slice(Math.max(0, at - STEPS_SEARCHED), at + 1).reverse();
    const draft = opened(line, [this.draft, ...Object.values(latest), ...recent]);
    this.show(draft, draft.line !== line);
  }

  /** A game is saved as it goes, unless that would drop picks that were made elsewhere. */
  private move(draft: Draft | undefined): void {
    if (!draft) return;
    const [before, after] = [this.question, questionOf(draft)];
    const isSameGame = before?.stones && after?.stones && nameOf(before) === nameOf(after);
    if (isSameGame && before.played && after.played && before.played.join() !== after.played.join())
      if (!isBehind(before, before.played)) saveGame(after, after.played);
    this.isDamaged = false;
    this.show(draft);
  }

  private show(draft: Draft, isNewAddress = true): void {
    [this.draft, this.question] = [draft, questionOf(draft)];
    const place = this.question && this.question.boards > 0 && this.placeOf(this.question);
    if (place) this.history.latest[place] = draft;
    if (isNewAddress && addressOf(location.hash).line !== draft.line) this.address.show(draft.line);
    else this.address.forget();
    this.store();
    this.onChange();
  }

  private store(): void {
    this.history.store(this.draft, location.hash);
  }
}

export const Current = createContext<Document | undefined>(undefined);

export function useDocument(): Document {
  return useContext(Current) as Document;
}

export function useEdit(): Edit {
  return useDocument().edit;
}

/** A link to a question. What it keeps aside is found again when it is followed. */
export function hrefOf(question: Question): string {
  return linkTo(write(question));
}
