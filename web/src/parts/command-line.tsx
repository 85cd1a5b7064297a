// The command line of what is shown. Another can be typed over it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDocument } from "../document";
import { linkTo } from "../document/address";
import { Copy } from "./controls";

const PROGRAM = /^\s*(\$\s+)?gridcount(\s+|$)/;

export function withProgram(line: string): string {
  return `gridcount ${line.replace(PROGRAM, "")}`;
}

export function CommandLine({ line }: { line: string }): JSX.Element {
  const page = useDocument();
  const box = useRef<HTMLTextAreaElement>(null);
  const shown = line.trim() && withProgram(line);
  const fit = (): void => {
    box.current?.style.setProperty("height", "0");
    box.current?.style.setProperty("height", `${box.current.scrollHeight + 2}px`);
  };
  useLayoutEffect(() => {
    if (box.current) box.current.value = shown;
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [shown]);
  const run = (event: Event): void => {
    event.preventDefault();
    page.open(box.current?.value.replace(PROGRAM, "") ?? "");
  };
  return (
    <form class="command" onSubmit={run}>
      <textarea
        id="command"
        ref={box}
        rows={1}
        aria-label="Command line"
        placeholder="gridcount count cycles 6x6 --by cells"
        spellcheck={false}
        autocapitalize="off"
        autocorrect="off"
        onInput={fit}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && run(event)}
      />
      <button>Run</button>
      {shown && <Copy text={shown} label="Copy" />}
      {shown && !page.isDamaged && (
        <Copy text={new URL(linkTo(line), location.href).href} label="Copy link" />
      )}
    </form>
  );
}
