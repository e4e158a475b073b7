import { setImmediate } from "node:timers/promises";
import type { Odds } from "../analysis/odds.js";
import { chancesOfAtLeast, oddsRows, usualEnd } from "../analysis/odds.js";
import { wholeNumber } from "../common/numbers.js";
import { RELEASE } from "../common/release.js";
import { boxesIn } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { oddsFiles } from "../report/odds.js";
import { exactOutcome } from "../solver/exact.js";
import { Solver } from "../solver/solver.js";
import { OPTIMAL } from "../solver/strategy.js";
import { goalOf, HIGHEST_TARGET } from "../solver/target/layout.js";
import type { FolderOptions, Saved } from "../store/folder.js";
import { type Folder, folderFor } from "../store/folder.js";
import type { ExactProgress } from "./exact.js";
import { TargetSolve } from "./targets.js";
import { threadCount } from "./threads/thread-count.js";

export interface OddsRequest extends FolderOptions {
  card: Scorecard;
  upTo?: number;
  threads?: number;
  command: string;
}

async function optimalChances(card: Scorecard, progress: ExactProgress): Promise<(score: number) => number> {
  const report = (done: number): Promise<void> => {
    progress.done = done;
    return setImmediate();
  };
  const { chances } = await exactOutcome(new Solver(card.tables), OPTIMAL, report, card);
  return chancesOfAtLeast(chances, card.total);
}

async function workOut({ card, upTo, threads }: OddsRequest, progress: ExactProgress): Promise<Odds["targets"]> {
  const solveTo = (end: number): TargetSolve => new TargetSolve(card.tables, goalOf(card, [card.total, end]), threads);
  // A score that was asked for is refused, if it must be, before any work.
  const asked = upTo === undefined ? undefined : solveTo(upTo);
  const optimal = await optimalChances(card, progress);
  const end = upTo ?? usualEnd(optimal);
  progress.solve = asked ?? solveTo(end);
  const solver = await progress.solve.run();
  const [table, state] = [solver.targets(), solver.states().index(card.sheet, card.upperTotal)];
  return oddsRows(end, (score) => table.chance(state, score - card.total), optimal);
}

export async function runOdds(request: OddsRequest, progress: ExactProgress): Promise<{ odds: Odds; saved: Saved }> {
  const began = performance.now();
  const { card, upTo, command } = request;
  const { rules, names } = card.tables;
  if (upTo !== undefined) wholeNumber(upTo, "--up-to", 0, HIGHEST_TARGET);
  threadCount(request.threads);
  const folder = (await folderFor(request, { kind: "odds", agents: [], rules })) as Folder;
  try {
    const targets = await workOut(request, progress);
    const open = boxesIn(card.tables.unfilled(card.sheet)).map((box) => names[box]);
    const seconds = (performance.now() - began) / 1000;
    const odds: Odds = {
      kind: "odds",
      version: 1,
      release: RELEASE,
      command,
      rules,
      total: card.total,
      open,
      seconds,
      targets,
    };
    return { odds, saved: await folder.saveFiles(oddsFiles(odds)) };
  } finally {
    folder.close();
  }
}
