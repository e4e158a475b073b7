/**
 * Groups an agent's mistakes into causes. A cause is a kind of move that it made where it should not have, or missed
 * where it should have made it. The kind that accounts for the most loss takes all its mistakes, and so on with the rest.
 */

import { commandLine } from "../../common/command-line.js";
import { range, sum } from "../../common/numbers.js";
import { listed } from "../../common/text.js";
import { isKeep, legalMoves } from "../../engine/moves.js";
import { boxesIn, tablesFor } from "../../engine/rule-tables.js";
import { rulesFlag } from "../../job/commands.js";
import type { Lineup } from "../../job/job.js";
import { FEW_GAMES } from "../../job/job.js";
import { cardText } from "../../notation/cards.js";
import { judgedMove } from "../moves.js";
import type { CausedLeak, Leak, Review } from "../record.js";
import { measuresFor, ROLLS_LEFT } from "../vocabulary/conditions.js";
import { withMoveMeasures } from "./conditions.js";
import {
  bestIn,
  isBoxKind,
  MADE_FOR_IT,
  MOVE_KINDS,
  type MoveKinds,
  madeIn,
  moveKindsFor,
  STOP,
} from "./move-kinds.js";
import { type Choosing, EARLY_GAMES, earlyDecisions, type SampledMistake, sampledMistakes } from "./samples.js";
import { type Cost, type LeakTally, UNITS_PER_POINT } from "./tally.js";
import type { Said } from "./when.js";
import { type Contrast, findStage, findWhen, narrowedTo } from "./when.js";

interface Cause {
  kind: number;
  missed: boolean;
  /** Costliest first. */
  mixUps: number[];
  cost: Cost;
}

/** More right moves than this add time, and no precision. */
const MOST_RIGHT = 600;

const MOST_IN_SENTENCE = 2;

/** Every kind of move, made and missed, each with all its mistakes among these mix-ups. */
function candidatesIn({ byMixUp }: LeakTally, among: number[]): Cause[] {
  const causeOf = (kind: number, missed: boolean): Cause => {
    const mixUps = among.filter((each) => (missed ? kind !== MADE_FOR_IT && bestIn(each) : madeIn(each)) === kind);
    return { kind, missed, mixUps, cost: [0, 1].map((part) => sum(mixUps.map((each) => byMixUp[each][part]))) as Cost };
  };
  return [false, true].flatMap((missed) => range(MOVE_KINDS).map((kind) => causeOf(kind, missed)));
}

export const leakOf = ([mistakes, units]: Cost = [0, 0], games: number): Leak => ({
  pointsPerGame: units / UNITS_PER_POINT / games,
  mistakesPerGame: mistakes / games,
});

function causesIn(tally: LeakTally): Cause[] {
  const { byMixUp } = tally;
  let left = Object.keys(byMixUp)
    .map(Number)
    .sort((a, b) => byMixUp[b][1] - byMixUp[a][1]);
  const causes: Cause[] = [];
  while (left.length > 0) {
    const largest = candidatesIn(tally, left).reduce((a, b) => (b.cost[1] > a.cost[1] ? b : a));
    causes.push(largest);
    left = left.filter((each) => !largest.mixUps.includes(each));
  }
  return causes;
}

class Explainer {
  private readonly kinds: MoveKinds;
  /** By kind: the early decisions where it was rightly made, and those where it could be made and was not missed. */
  private readonly madeRightly = range(MOVE_KINDS).map((): Choosing[] => []);
  private readonly notMissed = range(MOVE_KINDS).map((): Choosing[] => []);

  private readonly rerolled: Choosing[] = [];

  constructor(
    private readonly lineup: Lineup,
    private readonly tally: LeakTally,
    private readonly games: number,
  ) {
    this.kinds = moveKindsFor(lineup.rules);
    for (const decision of earlyDecisions(tally.early)) this.file(decision);
  }

  explain(cause: Cause): CausedLeak {
    const all = this.contrast(cause);
    const chosen = this.games < FEW_GAMES || cause.kind === MADE_FOR_IT ? [] : this.conditions(cause, all);
    return {
      text: this.sentence(cause, chosen),
      habit: this.kinds.habit(cause.kind, cause.missed),
      ...leakOf(cause.cost, this.games),
      example: this.example(narrowedTo(all, chosen)),
    };
  }

  /** The kind of move that was best where a cause lost most, if that was a good part of its loss. */
  private better({ kind, missed, mixUps, cost }: Cause): string | undefined {
    const [costliest] = mixUps;
    const isUsual = this.tally.byMixUp[costliest][1] > cost[1] / 3;
    return !missed && isUsual && bestIn(costliest) !== kind ? this.kinds.habit(bestIn(costliest), false) : undefined;
  }

  private sentence(cause: Cause, chosen: Said[]): string {
    const { kind, missed, cost } = cause;
    const { pointsPerGame } = leakOf(cost, this.games);
    // It goes without saying that boxes are mostly chosen after the last roll.
    const usual = isBoxKind(kind) && measuresFor(this.lineup.rules)[ROLLS_LEFT].conditions[0]?.words;
    const conditions = chosen.map(({ words }) => words).filter((words) => words !== usual);
    const when = conditions.length > 0 ? `, mostly when ${listed(conditions.slice(0, MOST_IN_SENTENCE), "and")}` : "";
    const points = pointsPerGame < 0.005 ? "under 0.01" : pointsPerGame.toFixed(pointsPerGame < 1 ? 2 : 1);
    const better = this.games >= FEW_GAMES && this.better(cause);
    const instead = better ? `, above all where ${better} was better` : "";
    return `Loses ${points} points a game by ${this.kinds.habit(kind, missed)}${when}${instead}.`;
  }

  /** A move that is nearly always wrong when it is made is told from the positions where the agent passed it by. */
  private conditions({ kind, missed }: Cause, all: Contrast): Said[] {
    const position = measuresFor(this.lineup.rules);
    const chosen = findWhen(all, missed ? position : withMoveMeasures(this.lineup.rules));
    if (missed || chosen.length > 0) return chosen;
    const passedBy = (at: Choosing): boolean => this.kinds.of(at, at.move) !== kind;
    const passed = kind === STOP ? this.rerolled : this.notMissed[kind].filter(passedBy);
    const usual = findWhen({ ...all, ...this.asRight(passed) }, position);
    if (usual.some(({ measure }) => measure.stage)) return usual;
    return [...usual, ...findStage({ ...narrowedTo(all, usual), ...this.asRight(this.rerolled) }, position)];
  }

  private asRight(all: Choosing[]): Omit<Contrast, "wrong"> {
    const rightPerGame = Math.max(1, all.length / MOST_RIGHT) / Math.min(this.games, EARLY_GAMES);
    return { right: all.slice(0, MOST_RIGHT), rightPerGame };
  }

  private file(decision: Choosing & { missed: number }): void {
    const { rollsLeft, move, missed } = decision;
    if (missed < 0) this.madeRightly[this.kinds.of(decision, move)].push(decision);
    if (isKeep(move)) this.rerolled.push(decision);
    if (missed < 0 && rollsLeft > 0 && !isKeep(move)) this.madeRightly[STOP].push(decision);
    for (const legal of legalMoves(this.kinds.tables, decision)) {
      const kind = this.kinds.of(decision, legal);
      if (kind !== missed && this.notMissed[kind].at(-1) !== decision) this.notMissed[kind].push(decision);
    }
  }

  private contrast({ kind, missed, mixUps, cost }: Cause): Contrast {
    const wrong = mixUps.flatMap((mixUp) => {
      const sampled = sampledMistakes(this.tally.samples[mixUp]);
      const [mistakes, units] = this.tally.byMixUp[mixUp];
      const scale = units / sum(sampled.map((each) => each.units)) / cost[1];
      return sampled.map((position) => ({
        position,
        mixUp,
        perGame: mistakes / sampled.length / this.games,
        share: position.units * scale,
      }));
    });
    return { wrong, ...this.asRight((missed ? this.notMissed : this.madeRightly)[kind]) };
  }

  /** A mistake of the commonest mix-up in which the conditions hold, with about the usual loss. */
  private example({ wrong }: Contrast): CausedLeak["example"] {
    const [{ mixUp }] = wrong;
    const usual = wrong.filter((each) => each.mixUp === mixUp).map(({ position }) => position);
    const [mistakes, units] = this.tally.byMixUp[mixUp];
    const distance = (each: SampledMistake): number => Math.abs(each.units - units / mistakes);
    return exampleOf(
      this.lineup,
      usual.reduce((a, b) => (distance(b) < distance(a) ? b : a)),
    );
  }
}

function exampleOf(
  lineup: Lineup,
  { points, yahtzeeBonuses, units, ...decision }: SampledMistake,
): CausedLeak["example"] {
  const tables = tablesFor(lineup.rules);
  const filled = tables.filled(decision.sheet);
  const card = Object.fromEntries(filled.map((box) => [tables.names[box], points[box]]));
  const yahtzeeBonus = yahtzeeBonuses * lineup.rules.yahtzeeBonus;
  const move = judgedMove(tables, { ...decision, round: filled.length + 1, loss: units / UNITS_PER_POINT });
  const flags = {
    "rolls-left": move.rollsLeft,
    card: cardText({ card, yahtzeeBonus }) || undefined,
    ...rulesFlag(lineup),
  };
  return {
    card: { ...card, ...(yahtzeeBonus > 0 && { "yahtzee-bonus": yahtzeeBonus }) },
    open: boxesIn(tables.unfilled(decision.sheet)).map((box) => tables.names[box]),
    upperTotal: decision.upperTotal,
    ...move,
    advise: commandLine("advise", flags, move.dice.join("")),
  };
}

/** Largest first. Together they make up the whole loss. */
export function causedLeaks(lineup: Lineup, tally: LeakTally, games: number): CausedLeak[] {
  const causes = causesIn(tally);
  const explainer = causes.length > 0 ? new Explainer(lineup, tally, games) : undefined;
  return causes.map((cause) => (explainer as Explainer).explain(cause));
}

/** What each habit costs before the causes share the mistakes out. These stay the same from run to run. */
export function habitsOf({ rules }: Lineup, tally: LeakTally, games: number): Review["habits"] {
  return candidatesIn(tally, Object.keys(tally.byMixUp).map(Number))
    .filter(({ mixUps }) => mixUps.length > 0)
    .sort((a, b) => b.cost[1] - a.cost[1])
    .map(({ kind, missed, cost }) => ({ habit: moveKindsFor(rules).habit(kind, missed), ...leakOf(cost, games) }));
}
