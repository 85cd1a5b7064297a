// How many stones make a puzzle that is quick to find.

export const SIDES: [number, number] = [4, 20];

/**
 * For each grade: the stones on the sides 4 and 5, and on a longer one, those for each row and how
 * many more than the rows at most. With more stones, an easy grade soon becomes rare.
 */
const STONES: Record<string, [number, number, number, number]> = {
  reach: [8, 10, 2, 8],
  dead: [9, 12, 2.25, 16],
  probe: [10, 12, 2.5, 20],
};

/** No puzzle of 4×4 needs a search. */
export function sideFor(side: number, grade: string): number {
  return grade === "search" ? Math.max(side, 5) : side;
}

export function stonesFor(side: number, grade: string): number {
  const [onFour, onFive, perRow, mostMore] = STONES[grade] ?? [9, 13, 2.75, 28];
  return [onFour, onFive][side - 4] ?? Math.min(Math.floor(perRow * side), side + mostMore);
}
