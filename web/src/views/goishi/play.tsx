// A game. Its picks are in the draft, and in the address only while a hint is shown.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useEdit } from "../../document";
import { linkTo } from "../../document/address";
import { gameAfter, isBehind, nameOf, savedPicks } from "../../document/games";
import { atOnce, grammar } from "../../engine";
import { printed, useCommand } from "../../engine/job";
import type { Cell, Game, Question, Stones } from "../../engine/types";
import { Select } from "../../parts/controls";
import { Digits } from "../../parts/figures";
import { useKeys } from "../../parts/keys";
import { Result } from "../../parts/result";
import { UndoRedo } from "../../parts/undo";
import { counted, inPlainWords, sentence } from "../../parts/words";
import { ask, flagOf, named, set, write } from "../../question";
import { Why } from "../explore/counted";
import type { ViewProps } from "../view";
import { Board, endsOf } from "./board";
import { gameOf, SHIPPED } from "./collection";
import { Picker } from "./picker";

interface Hint {
  rung: string;
  moves: Cell[];
  rejected: { cell: Cell; rung: string; reason: string }[];
  wrong_at: number | null;
}

const RUNGS: Record<string, string> = {
  line: "legal picks",
  reach: "nothing cut off",
  dead: "no dead ends",
  probe: "follow forced moves",
  search: "full search",
};

function standing({ left, legal, heading }: Game, picks: Cell[]): string {
  const stones = counted(left, "stone");
  if (picks.length === 0)
    return left === 0 ? "There are no stones." : `Pick up a first stone. ${stones} to take.`;
  if (left === 0) return "Solved! Every stone is taken.";
  const way = heading ? `You arrived heading ${heading}. ` : "";
  return legal.length === 0
    ? `${way}No move is legal, with ${stones} left.`
    : `${way}${stones} left.`;
}

function WentWrong({
  at,
  picks,
  onBack,
}: {
  at: number;
  picks: Cell[];
  onBack: (picks: Cell[]) => void;
}): JSX.Element {
  if (at === 0) return <p class="fault none">This board has no answer.</p>;
  return (
    <div class="fault none">
      <p>
        You went wrong at pick {at}, at {picks[at - 1]?.join()}: no answer begins that way.
      </p>
      <button type="button" onClick={() => onBack(picks.slice(0, at - 1))}>
        Go back to before it
      </button>
    </div>
  );
}

/** A game that is behind the saved one is not saved over it, unless the player says so. */
function Behind({ question, picks }: ViewProps & { picks: Cell[] }): JSX.Element | null {
  const edit = useEdit();
  if (!isBehind(question, picks)) return null;
  const saved = savedPicks(question);
  const goOnFrom = (played: Cell[]): void => {
    // By way of the saved game, so that Undo brings that back.
    edit({ ...ask(question, "count"), played: saved });
    edit({ ...ask(question, "count"), played });
  };
  return (
    <div class="fault none behind" role="status">
      <p>
        Your saved game has {counted(saved.length, "pick")}, and is not this one. Nothing here is
        saved until you choose.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => goOnFrom(saved)}>
          Go on with the saved game
        </button>
        <button type="button" onClick={() => goOnFrom(picks)}>
          Save this one instead
        </button>
      </div>
    </div>
  );
}

export function Play({ question, stones }: ViewProps & { stones: Stones }): JSX.Element {
  const edit = useEdit();
  const [wantedRung, setRung] = useState("");
  const [refusal, setRefusal] = useState<{ at: Question; cell?: Cell; message: string }>();
  const counting = ask(question, "count");
  const [line, name] = [write(counting), nameOf(question)];
  const isHinted = question.verb === "hint";
  const rung = isHinted ? (flagOf(question, "rung")?.value ?? "") : wantedRung;
  const picks = question.played ?? [];
  const game = gameAfter(question, picks);
  const refused = refusal?.at === question ? refusal : undefined;

  const moveTo = (cells: Cell[]): void => {
    const { fault } = atOnce({ op: "game", line, cells });
    if (fault) setRefusal({ at: question, cell: cells.at(-1), message: inPlainWords(fault) });
    else edit({ ...counting, played: cells });
  };
  const hinting = (cells: Cell[], rung: string): Question =>
    ask(question, "hint", { "moves-made": cells.map(named).join(" "), rung });
  const askHint = (rung: string): void => void edit(hinting(picks, rung));
  const earlier = picks.length > 0 ? { ...counting, played: picks.slice(0, -1) } : undefined;
  useKeys({ h: () => askHint(rung) });

  const isSolved = game?.left === 0 && picks.length > 0;
  const isStuck = game?.legal.length === 0 && picks.length > 0 && !isSolved;
  // A game that is stuck is told where it went wrong without asking.
  const asked = isHinted ? question : isStuck ? hinting(picks, "line") : null;
  const hintJob = useCommand(asked && write(set(asked, { json: true })));
  const hint = printed<Hint>(hintJob);
  // On a lost game, no pick is a good one.
  const advice = typeof hint?.wrong_at === "number" ? undefined : hint;
  const answers = useCommand(line);
  const place = SHIPPED.findIndex(({ url }) => url === name);
  const next = place < 0 ? undefined : SHIPPED[place + 1];

  const shown = {
    legal: picks.length > 0 || game?.legal.length === 1 ? game?.legal : [],
    hinted: advice?.moves,
    rejected: advice?.rejected.map(({ cell }) => cell),
    wrong: hint?.wrong_at ? [picks[hint.wrong_at - 1]] : [],
    refused: [refused?.cell],
  };
  return (
    <div class="workbench game">
      <section class="card board" aria-label="Game">
        <Behind question={question} picks={picks} />
        <Board
          stones={stones}
          ends={endsOf(question)}
          picks={picks}
          game={game}
          shown={shown}
          onPress={(cell) => moveTo([...picks, cell])}
        />
        <p class={isSolved ? "standing solved" : "standing"} role="status">
          {game && standing(game, picks)}{" "}
          {isSolved && next && <a href={linkTo(gameOf(next.url))}>Next puzzle</a>}
        </p>
        <p class="refusal" role="alert">
          {refused?.message && sentence(refused.message)}
        </p>
      </section>
      <section class="card outcome" aria-label="Help and puzzles">
        <div class="fields">
          <UndoRedo earlier={earlier} />
          <button type="button" aria-disabled={picks.length === 0} onClick={() => moveTo([])}>
            Restart
          </button>
          <button type="button" class="primary" onClick={() => askHint(rung)}>
            Hint
          </button>
          <Select
            label="Hint’s rung"
            value={rung}
            choices={[
              ["", "the first that decides"],
              ...grammar.rungs.map((name): [string, string] => [name, `${name}: ${RUNGS[name]}`]),
            ]}
            onChange={(other) => {
              setRung(other);
              if (isHinted) askHint(other);
            }}
          />
        </div>
        {asked && (
          <div aria-live="polite">
            <Result job={hintJob} command={write(asked)} isAnswer={isHinted}>
              {typeof hint?.wrong_at === "number" && (
                <WentWrong at={hint.wrong_at} picks={picks} onBack={moveTo} />
              )}
              {advice && !isStuck && (
                <div class="hint">
                  <p>
                    {isSolved ? (
                      "Every stone is taken."
                    ) : (
                      <>
                        The rung <b>{advice.rung}</b> keeps {advice.moves.length === 1 && "only "}
                        <b>{advice.moves.map(named).join(" or ") || "no pick"}</b>.
                      </>
                    )}
                  </p>
                  <ul>
                    {advice.rejected.map(({ cell, rung, reason }) => (
                      <li>
                        Not {named(cell)} ({rung}): {reason}.{" "}
                      </li>
                    ))}
                  </ul>
                </div>
              )}
            </Result>
          </div>
        )}
        <h1>Pick up every stone</h1>
        <p>
          Start with any stone. Then head up, down, left or right, and take the first stone that
          way.
          {!flagOf(question, "allow-reversal") && " You may never head straight back."}
        </p>
        <p class="note keys">Keys: arrows move, Enter picks, U undoes, H hints.</p>
        <div class="row">
          Answers to this board:
          <Result job={answers} command={line} isAnswer={!isHinted}>
            <b>
              <Digits value={answers.out.trim()} />
            </b>
          </Result>
        </div>
        {answers.out === "0\n" && <Why question={question} />}
        <Picker link={stones.link} />
      </section>
    </div>
  );
}
