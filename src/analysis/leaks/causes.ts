/**
 * Groups an agent's mistakes into causes. A cause is a kind of move that it made where it should not have, or missed
 * where it should have made it. The kind that accounts for the most loss takes all its mistakes, and so on with the rest.
 */
import { commandLine } from "../../common/command-line.js";
import { range, sum } from "../../common/numbers.js";
import { isKeep, legalMoves } from "../../engine/moves.js";
import { boxesIn, tablesFor } from "../../engine/rule-tables.js";
import { rulesFlag } from "../../job/commands.js";
import type { Lineup } from "../../job/job.js";
import { cardText } from "../../notation/cards.js";
import { judgedMove } from "../moves.js";
import type { CausedLeak } from "../record.js";
import { type Condition, conditionsFor, inWords } from "./conditions.js";
import { bestIn, MOVE_KINDS, type MoveKinds, madeIn, moveKindsFor, STOP } from "./move-kinds.js";
import { type Choosing, EARLY_GAMES, earlyDecisions, type SampledMistake, sampledMistakes } from "./samples.js";
import { type Cost, type LeakTally, UNITS_PER_POINT } from "./tally.js";
import { type Contrast, findStage, findWhen, lossCovered, narrowedTo, wrongShare } from "./when.js";

interface Cause {
  kind: number;
  missed: boolean;
  /** Costliest first. */
  mixUps: number[];
  cost: Cost;
}

/** More right moves than this add time, and no precision. */
const MOST_RIGHT = 600;

function causesIn({ byMixUp }: LeakTally): Cause[] {
  let left = Object.keys(byMixUp)
    .map(Number)
    .sort((a, b) => byMixUp[b][1] - byMixUp[a][1]);
  const causeOf = (kind: number, missed: boolean): Cause => {
    const mixUps = left.filter((each) => (missed ? bestIn(each) : madeIn(each)) === kind);
    return { kind, missed, mixUps, cost: [0, 1].map((part) => sum(mixUps.map((each) => byMixUp[each][part]))) as Cost };
  };
  const causes: Cause[] = [];
  while (left.length > 0) {
    const candidates = [false, true].flatMap((missed) => range(MOVE_KINDS).map((kind) => causeOf(kind, missed)));
    const largest = candidates.reduce((a, b) => (b.cost[1] > a.cost[1] ? b : a));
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
    const chosen = this.conditions(cause, all);
    const within = narrowedTo(all, chosen);
    const implied = cause.missed ? undefined : this.kinds.implied(cause.kind);
    const conditions = [...(implied ? [implied] : []), ...inWords(chosen)];
    return {
      cause: this.wordsFor(cause),
      when: conditions.join(", ").replace(/, (?=[^,]*$)/, " and ") || "at any time; no box, roll or stage stands out",
      pointsPerGame: cause.cost[1] / UNITS_PER_POINT / this.games,
      mistakesPerGame: cause.cost[0] / this.games,
      covers: Math.min(1, lossCovered(within)),
      wrongRate: wrongShare(within),
      example: this.example(within),
    };
  }

  /** A move that is nearly always wrong when it is made is told from the positions where the agent passed it by. */
  private conditions({ kind, missed }: Cause, all: Contrast): Condition[] {
    const { position, positionAndMove } = conditionsFor(this.lineup.rules);
    const chosen = findWhen(all, missed ? position : positionAndMove);
    if (missed || chosen.length > 0) return chosen;
    const passedBy = ({ sheet, roll, move }: Choosing): boolean => this.kinds.of(sheet, roll, move) !== kind;
    const passed = kind === STOP ? this.rerolled : this.notMissed[kind].filter(passedBy);
    const usual = findWhen({ ...all, ...this.asRight(passed) }, position);
    if (usual.some(({ topic }) => topic === "turn")) return usual;
    return [...usual, ...findStage({ ...narrowedTo(all, usual), ...this.asRight(this.rerolled) }, position)];
  }

  private asRight(all: Choosing[]): Omit<Contrast, "wrong"> {
    const rightPerGame = Math.max(1, all.length / MOST_RIGHT) / Math.min(this.games, EARLY_GAMES);
    return { right: all.slice(0, MOST_RIGHT), rightPerGame };
  }

  private file(decision: Choosing & { missed: number }): void {
    const { sheet, roll, rollsLeft, move, missed } = decision;
    if (missed < 0) this.madeRightly[this.kinds.of(sheet, roll, move)].push(decision);
    if (isKeep(move)) this.rerolled.push(decision);
    if (missed < 0 && rollsLeft > 0 && !isKeep(move)) this.madeRightly[STOP].push(decision);
    for (const legal of legalMoves(this.kinds.tables, decision)) {
      const kind = this.kinds.of(sheet, roll, legal);
      if (kind !== missed && this.notMissed[kind].at(-1) !== decision) this.notMissed[kind].push(decision);
    }
  }

  private contrast({ kind, missed, mixUps, cost }: Cause): Contrast {
    const wrong = mixUps.flatMap((mixUp) => {
      const [sampled, [mistakes, units]] = [sampledMistakes(this.tally.samples[mixUp]), this.tally.byMixUp[mixUp]];
      const scale = units / sum(sampled.map((each) => each.units)) / cost[1];
      return sampled.map((position) => ({
        position,
        perGame: mistakes / sampled.length / this.games,
        share: position.units * scale,
      }));
    });
    return { wrong, ...this.asRight((missed ? this.notMissed : this.madeRightly)[kind]) };
  }

  /** Names the other side of its costliest mix-ups, until they make up most of the loss. */
  private wordsFor({ kind, missed, mixUps, cost }: Cause): string {
    const shareOf = (count: number): number =>
      sum(mixUps.slice(0, count).map((each) => this.tally.byMixUp[each][1])) / cost[1];
    const named = [1, 2].find((count) => shareOf(count) > 0.75) ?? 3;
    const often = shareOf(named) > 0.9 ? "" : shareOf(named) > 0.5 ? "mostly " : "often ";
    const others = mixUps.slice(0, named).map((mixUp) => {
      const other = missed ? madeIn(mixUp) : bestIn(mixUp);
      if (other === kind) return missed ? "chose the wrong dice or box for it" : "another choice of that kind";
      return this.kinds.words(other)[missed ? "did" : "doing"];
    });
    const { did, doing } = this.kinds.words(kind);
    const list = others.join(", or ");
    return missed ? `missed ${doing}, and ${often}${list} instead` : `${did}, where ${list} was ${often}better`;
  }

  /** A mistake of the commonest mix-up in which the conditions hold, with about the usual loss. */
  private example({ wrong }: Contrast): CausedLeak["example"] {
    const mixUpOf = ({ sheet, roll, move, best }: SampledMistake): number =>
      this.kinds.mixUpOf(sheet, roll, move, best);
    const all = wrong.map(({ position }) => position);
    const usual = all.filter((each) => mixUpOf(each) === mixUpOf(all[0]));
    const [mistakes, units] = this.tally.byMixUp[mixUpOf(all[0])];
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
  const filled = boxesIn(decision.sheet);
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
