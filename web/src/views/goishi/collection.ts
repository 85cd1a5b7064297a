// The shipped puzzles.

export interface Shipped {
  url: string;
  grade: string;
}

const files = import.meta.glob<string>("../../../../collection/goishi-*.jsonl", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** By size, from the smallest. */
export const COLLECTION: [size: string, puzzles: Shipped[]][] = Object.entries(files)
  .map(([path, text]): [string, Shipped[]] => [
    /\d+x\d+/.exec(path)?.[0] ?? "",
    text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as Shipped),
  ])
  .sort(([a], [b]) => parseInt(a) - parseInt(b));

export const SHIPPED = COLLECTION.flatMap(([, puzzles]) => puzzles);

export function gameOf(url: string | undefined): string {
  return `count goishi '${url}'`;
}
