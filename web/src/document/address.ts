// The address holds the command line. docs/web.md has both versions of a link.

/** Browsers refuse more than about three changes of address a second. */
const MS_BETWEEN_WRITES = 350;

export interface Address {
  line: string;
  /** Whether its check fails, so that `line` is only what is left. */
  isDamaged: boolean;
}

/** FNV-1a, of the line in UTF-8. */
function checkOf(line: string): string {
  const step = (hash: number, byte: number): number => Math.imul(hash ^ byte, 0x01000193) >>> 0;
  return new TextEncoder().encode(line).reduce(step, 0x811c9dc5).toString(16).padStart(8, "0");
}

export function linkTo(line: string): string {
  // Half a surrogate pair cannot be encoded, and the round trip replaces it.
  const whole = new TextDecoder("utf-8", { ignoreBOM: true }).decode(
    new TextEncoder().encode(line),
  );
  // Chats end a link before any of these.
  const escaped = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = encodeURIComponent(whole).replace(/['()*!]|[._~-]$/g, escaped);
  return line ? `#c=${checkOf(whole)}&q=${encoded}` : "#";
}

/** A link that has no check gives a line with any damage in it, which the engine then names. */
export function addressOf(hash: string): Address {
  if (/^#c($|=)/.test(hash)) {
    const parts = new URLSearchParams(hash.slice(1));
    const line = parts.get("q") ?? "";
    return { line, isDamaged: !line || parts.get("c") !== checkOf(line) };
  }
  if (!hash.startsWith("#q=")) return { line: hash.slice(1), isDamaged: false };
  // Some encoders write a space as +. With the others, it is that of 1e9+7.
  const plus = hash.includes("%20") ? "%2B" : "+";
  const parts = new URLSearchParams(hash.slice(1).replaceAll("&", "%26").replaceAll("+", plus));
  return { line: parts.get("q") ?? "", isDamaged: false };
}

/** Changes the address without a new entry in the browser's history, as soon as that is allowed. */
export class AddressBar {
  private wanted: string | undefined;
  private writtenAt = -Infinity;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onWritten: () => void) {}

  show(line: string): void {
    this.forget();
    this.wanted = line;
    const wait = this.writtenAt + MS_BETWEEN_WRITES - performance.now();
    if (wait > 0) this.timer = setTimeout(() => this.flush(), wait);
    else this.flush();
  }

  flush(): void {
    if (this.wanted === undefined) return;
    history.replaceState(null, "", linkTo(this.wanted));
    this.writtenAt = performance.now();
    this.forget();
    this.onWritten();
  }

  forget(): void {
    clearTimeout(this.timer);
    this.wanted = undefined;
  }
}
