// Numbers, tables and drawings.

import type { JSX } from "preact";

/** A longer number is left as one run of digits, and a longer table as text. */
const MOST_GROUPED_DIGITS = 300;
const MOST_ROWS = 500;

/** The gaps between thousands are only drawn, so the number copies as bare digits. */
export function Digits({ value }: { value: string }): JSX.Element {
  const isPlain = value.length <= 4 || value.length > MOST_GROUPED_DIGITS || value.includes(".");
  const groups = isPlain ? [] : value.split(/\B(?=(?:\d{3})+$)/);
  return (
    <span class="digits">
      {isPlain
        ? value
        : groups.map((group) => (
            <>
              <span>{group}</span>
              <wbr />
            </>
          ))}
    </span>
  );
}

/** A count for one line of a phone. */
export function briefly(value = ""): string {
  if (value.length > 21) return `${value.slice(0, 6)}… (${value.length} digits)`;
  return value.length > 4 ? value.replace(/\B(?=(\d{3})+$)/g, "\u202F") : value;
}

export function Headline({ value }: { value: string }): JSX.Element {
  const size = value.length > 120 ? "longest" : value.length > 22 ? "long" : "";
  return (
    <div class={`headline ${size}`} tabIndex={size === "longest" ? 0 : undefined}>
      <Digits value={value} />
    </div>
  );
}

export function Table({ heads, rows }: { heads: string[]; rows: string[][] }): JSX.Element {
  if (rows.length > MOST_ROWS)
    return <pre tabIndex={0}>{rows.map((row) => row.join(" ")).join("\n")}</pre>;
  // The spaces keep the numbers apart in the table's bare text.
  return (
    <table>
      <thead>
        <tr>
          {heads.map((head) => (
            <th scope="col">{head} </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((value) => (
              <td>
                <Digits value={value} />{" "}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The lines `k count` that a command printed. */
export function rowsOf(out: string): string[][] {
  return out
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" "));
}

/** As an image, in which nothing can run. */
export function Picture({ svg, alt }: { svg: string; alt: string }): JSX.Element {
  return <img class="picture" src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={alt} />;
}
