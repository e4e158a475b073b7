import { setImmediate } from "node:timers/promises";
import type { Odds } from "../analysis/odds.js";
import { chancesOfAtLeast, oddsRows, usualEnd } from "../analysis/odds.js";
import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { RELEASE } from "../common/release.js";
import { boxesIn } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { oddsFiles } from "../report/odds.js";
import { exactOutcome } from "../solver/forward-pass.js";
import { Solver } from "../solver/solver.js";
import { OPTIMAL } from "../solver/strategy.js";
import { goalOf, HIGHEST_TARGET } from "../solver/target/layout.js";
import type { FolderOptions, Saved } from "../store/folder.js";
import { type Folder, folderFor } from "../store/folder.js";
import type { ExactProgress } from "./exact-run.js";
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

const solveTo = ({ card, threads }: OddsRequest, end: number): TargetSolve =>
  new TargetSolve(card.tables, goalOf(card, [card.total, end]), threads);

/** A list whose end nobody chose stops sooner if memory would run short. */
function solveThatFits(request: OddsRequest, end: number): [TargetSolve, number] {
  try {
    return [solveTo(request, end), end];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return solveThatFits(request, Math.floor(end * 0.08) * 10);
  }
}

async function workOut(
  request: OddsRequest,
  asked: TargetSolve | undefined,
  progress: ExactProgress,
): Promise<Odds["targets"]> {
  const { card, upTo } = request;
  const optimal = await optimalChances(card, progress);
  const [solve, end] = asked ? [asked, upTo as number] : solveThatFits(request, usualEnd(optimal));
  progress.solve = solve;
  const solver = await solve.run();
  const [table, state] = [solver.targets(), solver.states().index(card.sheet, card.upperTotal)];
  return oddsRows(end, (score) => table.chance(state, score - card.total), optimal);
}

export async function runOdds(request: OddsRequest, progress: ExactProgress): Promise<{ odds: Odds; saved: Saved }> {
  const began = performance.now();
  const { card, upTo, command } = request;
  const { rules, names } = card.tables;
  const what = card.total > 0 ? `With ${card.total} points already, --up-to` : "--up-to";
  const asked = upTo === undefined ? undefined : solveTo(request, wholeNumber(upTo, what, card.total, HIGHEST_TARGET));
  threadCount(request.threads);
  const folder = (await folderFor(request, { kind: "odds", agents: [], rules })) as Folder;
  try {
    const targets = await workOut(request, asked, progress);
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
