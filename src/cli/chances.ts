/** The chances behind `advise --target` and `--opponent`. */

import { winChances } from "../agents/tactical.js";
import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { Scorecard } from "../engine/scorecard.js";
import { parseAnyCard } from "../notation/cards.js";
import { TargetSolve } from "../runner/targets.js";
import { Solver } from "../solver/solver.js";
import { goalOf, HIGHEST_TARGET } from "../solver/target/layout.js";
import type { Args } from "./options.js";
import { countOf, textsOf } from "./options.js";
import { requireTotal } from "./position.js";
import { whileSolving } from "./progress.js";
import { leaveOnInterruption } from "./terminal.js";

const MOST_OPPONENTS = 16;

export interface Chances {
  solver: Solver;
  after(ending: number): number;
  /** What they are the chances of, for the JSON and in words. */
  fields: object;
  aim: string;
}

async function reaching(
  card: Scorecard,
  score: number,
  tie: number,
  threads?: number,
): Promise<Pick<Chances, "solver" | "after">> {
  const solve = new TargetSolve(card.tables, goalOf(card, [score], tie), threads);
  leaveOnInterruption();
  const solver = await whileSolving(
    () => solve.done,
    () => solve.run(),
  );
  return { solver, after: solver.targets().endingChances(card, score - card.total) };
}

/** A plain number is the final score of someone who has finished. */
function opponentOf(tables: RuleTables, typed: string, place: number): Scorecard {
  if (/^\s*\d+\s*$/.test(typed)) {
    const total = wholeNumber(Number(typed), "An opponent's final score", 0, tables.highestScore);
    return Object.assign(new Scorecard(tables), { sheet: tables.unfilled(0), total });
  }
  try {
    return parseAnyCard(tables, typed);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Opponent ${place + 1}: ${error.message}`) : error;
  }
}

async function winning(card: Scorecard, typed: string[], threads?: number): Promise<Chances> {
  if (typed.length > MOST_OPPONENTS)
    throw new InputError(`Give up to ${MOST_OPPONENTS} opponents, each card in quotes.`);
  const opponents = typed.map((each, place) => opponentOf(card.tables, each, place));
  const totals = opponents.map(({ total }) => total);
  const exact = opponents.every(({ full }) => full);
  const fields = { opponents: opponents.map(({ total, full }) => ({ total, finished: full })), exact };
  const aim = `Win, a tie counting half, against ${opponents.map(({ total, full }) => `${total}${full ? "" : " so far"}`).join(", ")}`;
  if (!exact) {
    const solver = new Solver(card.tables);
    return {
      solver,
      after: winChances(solver, card, opponents),
      fields,
      aim: `${aim}, if all play for the mean after this turn`,
    };
  }
  const best = Math.max(...totals);
  return {
    ...(await reaching(card, best + 1, 0.5 ** totals.filter((total) => total === best).length, threads)),
    fields,
    aim,
  };
}

export async function chancesOf(args: Args, card: Scorecard): Promise<Chances> {
  const [target, threads] = [countOf(args, "target"), countOf(args, "threads")];
  if (target !== undefined && args.opponent !== undefined)
    throw new InputError("--target and --opponent are two aims. Give one of them.");
  requireTotal(args, target === undefined ? "--opponent" : "--target");
  if (target === undefined)
    return winning(
      card,
      textsOf(args, "opponent").flatMap((each) =>
        /^\d+([\s,;]+\d+)+$/.test(each.trim()) ? each.trim().split(/\D+/) : [each],
      ),
      threads,
    );
  wholeNumber(target, "--target", 0, HIGHEST_TARGET);
  return {
    ...(await reaching(card, target, 0, threads)),
    fields: { target },
    aim: `${target} or more, from ${card.total} so far`,
  };
}
