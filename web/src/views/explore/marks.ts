// Edits of a board, each as a change of its flags.

import { ENDS, hasMadeMap, isMark, isOn, placed } from "../../document/aside";
import type { Cell, Flag, Question, Reading, Sketch } from "../../engine/types";
import {
  ask,
  bare,
  flagOf,
  isForReading,
  isShared,
  read,
  same,
  set,
  type Settings,
  write,
} from "../../question";

/**
 * A mark's value, which keeps its distance from the nearer end when the board is resized. Both
 * cells of an edge go by one end, and so stay together.
 */
function valueOf(cells: Cell[], { shown }: Sketch): string {
  const along = (axis: 0 | 1): number[] => {
    const [all, side] = [cells.map((cell) => cell[axis]), shown[axis]];
    const [min, max] = [Math.min(...all), Math.max(...all)];
    // Only an edge across a wrap is so long.
    const isFar = (at: number, side: number): boolean =>
      max - min > 2 ? at === max : min + max > side - 1;
    return all.map((at) => (side !== null && isFar(at, side) ? at - side : at));
  };
  const [rows, cols] = [along(0), along(1)];
  return rows.map((row, at) => `${row},${cols[at]}`).join(":");
}

const CORNERS: Record<string, string> = {
  "0,0": "top-left",
  "0,-1": "top-right",
  "-1,0": "bottom-left",
  "-1,-1": "bottom-right",
};

export function markOn(name: string, cells: Cell[], sketch: Sketch): Flag {
  const value = valueOf(cells, sketch);
  return { name, value: (ENDS.includes(name) && CORNERS[value]) || value, at: cells };
}

/** The board as a size, with all that its map says and every mark that is kept aside as flags. */
export function editable(question: Reading): Question {
  const { sketch } = question;
  const marks = question.kept?.filter(isMark) ?? [];
  const kept = question.kept?.filter((flag) => !isMark(flag));
  if (!sketch) return { ...question, flags: placed(question, [...question.flags, ...marks]), kept };
  const board = /^-$|\//.test(question.board) ? sketch.sides.join("x") : question.board;
  const isOverridden = ({ name, at }: Flag): boolean =>
    (ENDS.includes(name) || !at) && flagOf(question, name) !== undefined;
  const onMap = [
    ...sketch.marks.filter((mark) => !isOverridden(mark)),
    ...(hasMadeMap(question) ? [] : sketch.clues).map(({ at, text }) => ({
      name: "clue",
      at: [at],
      text,
    })),
  ];
  // What a user has counted from the far end, or has named, already says where it belongs.
  const isLoose = ({ value = "" }: Flag): boolean =>
    !question.isAnchored && /^[\d,: ]+$/.test(value);
  const anchored = (flag: Flag): Flag =>
    flag.at ? { ...flag, ...markOn(flag.name, flag.at, sketch) } : flag;
  const given = question.flags.filter((flag) => !isForReading(flag));
  const flags = [
    ...onMap.map(anchored),
    ...given.map((own) => (isLoose(own) ? anchored(own) : own)),
  ];
  const sized = { ...question, board, input: question.board === "-" ? null : question.input };
  const all = placed(sized, [...flags, ...marks.filter(({ name }) => name !== "stone")]);
  return { ...sized, flags: all, kept, isAnchored: true, played: undefined };
}

/** Sets or clears a mark on a cell or an edge. It replaces the marks that it would contradict. */
export function marked(question: Question, mark: Flag, isSet: boolean): Question {
  const [name, cells] = [mark.name, mark.at ?? []];
  // Trees may have several roots.
  const isSingle = ENDS.includes(name) && question.family !== "trees";
  const isReplaced = (flag: Flag): boolean => {
    if (!isSet) return flag.name === name && isOn(flag, cells);
    const touches = flag.at?.some((own) => cells.some((cell) => same(own, cell))) ?? false;
    if (name === "block" || flag.name === "block") return touches;
    // A clue shares its cell with any mark but another clue.
    const isRival = (flag.name === "clue") === (name === "clue");
    return (isOn(flag, cells) && isRival) || (isSingle && flag.name === name);
  };
  const flags = question.flags.filter((flag) => !isReplaced(flag));
  return restarted({
    ...question,
    flags: isSet ? [...flags, mark] : flags,
  });
}

/** Without any mark or clue, not even one that is kept aside. */
export function unmarked(question: Reading): Question {
  const own = editable(question);
  return restarted({ ...own, flags: own.flags.filter((flag) => !isMark(flag)) });
}

/** After an edit, a list is another one, and begins again. */
export function restarted(question: Question): Question {
  return set(question, { skip: "" });
}

/** Another board, with a verb that suits it. */
export function onBoard(question: Question, board: string, input: string | null): Question {
  return suited(restarted({ ...question, board, input }));
}

/** With a verb that suits its board. */
export function suited(question: Question): Question {
  const board = bare(question);
  const moving = question.flags.filter(
    ({ name, value }) =>
      name !== "layers" &&
      value &&
      isShared({ name }) &&
      !isMark({ name }) &&
      /\b\d*[MN]\b/.test(value),
  );
  const { sketch, varying } = read(write({ ...board, flags: [...board.flags, ...moving] })) ?? {};
  const isForStrips = ["formula", "table"].includes(question.verb);
  if (!varying) {
    const isLong = sketch?.shown.includes(null) && question.verb !== "count";
    return isForStrips || isLong ? ask(question, "count") : question;
  }
  if (varying > 1) return question.verb === "table" ? question : ask(question, "table");
  return isForStrips ? question : ask(question, "formula");
}

/** What a family cannot do without, and begins with. */
const NEEDED: Record<string, Flag> = {
  colourings: { name: "colours", value: "3" },
  tilings: { name: "tile", value: "dominoes" },
};

export function inFamily(question: Reading, family: string): Question {
  const [own, needed] = [editable(question), NEEDED[family]];
  const isGiven = [...own.flags, ...(own.kept ?? [])].some(({ name }) => name === needed?.name);
  return restarted({
    ...own,
    family,
    flags: needed && !isGiven ? [...own.flags, needed] : own.flags,
  });
}

/** With other expressions. A map's clues become flags first, as only a rule lets it have them. */
export function restated(question: Reading, settings: Settings): Question {
  const own = question.sketch?.clues.length ? editable(question) : question;
  return restarted(set(own, settings));
}
