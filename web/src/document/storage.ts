// The browser's storage, or memory where that is closed or full.

type Scope = "localStorage" | "sessionStorage";

const unsaved = new Map<string, string>();

export function get(key: string, scope: Scope = "localStorage"): string | null {
  try {
    return unsaved.get(scope + key) ?? window[scope].getItem(key);
  } catch {
    return null;
  }
}

export function put(key: string, text: string, scope: Scope = "localStorage"): void {
  try {
    window[scope].setItem(key, text);
    unsaved.delete(scope + key);
  } catch {
    unsaved.set(scope + key, text);
  }
}

/** What is stored may be anything, and is for the caller to check. */
export function getObject(key: string, scope?: Scope): Record<string, unknown> {
  try {
    return Object(JSON.parse(get(key, scope) ?? "{}")) as Record<string, unknown>;
  } catch {
    return {};
  }
}
