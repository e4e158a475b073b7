/** The tables of a run's report, as rows of text under a heading row. */

import type { Comparison, Pair, TargetFigures, Verdict } from "../../analysis/record.js";
import {
  type AgentResult,
  type BenchResult,
  bestShare,
  isBot,
  type MatchResult,
  type Result,
  ranked,
  type ScoredAgent,
  sideShare,
  verdictOn,
  verdictsIn,
} from "../../analysis/record.js";
import { EQUAL, IDENTICAL, levelWithin, TOO_CLOSE } from "../../analysis/verdicts.js";
import { count } from "../../common/numbers.js";
import { hasUpperBonus } from "../../engine/rules.js";
import { FEW_GAMES } from "../../job/job.js";
import { compact, duration, fixed, forgivenText, MISSING, margin, meanText, percent, signed } from "../format.js";

export type Rows = string[][];
type Column = [heading: string, cell: (agent: ScoredAgent) => string];

const TIE_NOTE = "= too close to call against the agent above, or against the leader";
const EQUAL_NOTE = "≡ scored the same as the agent above";
const SOLVER_NOTE = "* used the solver, or the built-in heuristic";
export const UNSURE_NOTE = "? too close to call";

/** Whether a run has enough games for a histogram and percentiles to mean something. */
export const hasSpread = ({ games }: Result): boolean => games === null || games >= FEW_GAMES;

/** Wherever its score is shown, an agent that was forgiven something has a mark. */
export const markedName = ({ name, forgiven }: Pick<AgentResult, "name" | "forgiven">): string =>
  name + (forgiven?.badAnswers ? "†" : "");

const shownName = (agent: ScoredAgent): string => markedName(agent) + (agent.usedSolver && isBot(agent) ? "*" : "");

function rankText(result: Result, order: ScoredAgent[], place: number): string {
  const verdicts = verdictsIn(result);
  const { name, rank, levelWithLeader, levelWithAbove } = order[place];
  if (rank === undefined) return "";
  const above = place > 0 && verdictOn<(typeof verdicts)[number]>(verdicts, order[place - 1].name, name);
  const same = above && [IDENTICAL.verdict, EQUAL.verdict].includes(above.verdict);
  return `${rank}${same ? "≡" : place > 0 && (levelWithLeader || levelWithAbove) ? "=" : ""}`;
}

function rankedTable(result: Result, columns: Column[]): Rows {
  const order = ranked(result);
  const failed = result.agents.filter(({ failure }) => failure);
  return [
    ["#", "Agent", ...columns.map(([heading]) => heading)],
    ...order.map((agent, place) => [
      rankText(result, order, place),
      shownName(agent),
      ...columns.map(([, cell]) => cell(agent)),
    ]),
    ...failed.map(({ name, failure }) => [MISSING, name, `failed: ${failure?.kind}`]),
  ];
}

/** The notes that explain the marks in a ranked table. */
export function notesOn(rows: Rows): string[] {
  return [
    ...(/^\d+\+$/.test(rows[0][2]) ? [`${rows[0][2]} is the share of games that end on that score or higher`] : []),
    ...(rows.some(([rank]) => rank.endsWith("=")) ? [TIE_NOTE] : []),
    ...(rows.some(([rank]) => rank.endsWith("≡")) ? [EQUAL_NOTE] : []),
    ...(rows.some(([, name]) => name.endsWith("*")) ? [SOLVER_NOTE] : []),
  ];
}

function speedColumn(agents: ScoredAgent[]): Column {
  if (agents.some(isBot)) return ["A move", (agent) => duration(agent.secondsPerDecision ?? 0)];
  return ["Games/s", (agent) => compact(agent.gamesPerSecond ?? 0)];
}

const rateText = ({ rate, ci95 }: TargetFigures): string =>
  ci95 ? shareText({ share: rate, ci95 }) : percent(rate, 4);

/** A difference in points, or of two rates in percentage points. */
export function differenceText(ofRates: boolean, difference: number, ci95: Comparison["ci95"]): string {
  return !ofRates
    ? signed(difference) + margin(ci95)
    : `${signed(100 * difference, ci95 ? 2 : 4)}%${margin(ci95, 100)}`;
}

export function agentTable(result: BenchResult): Rows {
  const agents = ranked(result);
  const exact = result.kind === "exact";
  const reviewed = agents.some(({ review }) => review);
  const spread = hasSpread(result);
  const columns: (Column | false)[] = [
    result.target !== undefined && [`${result.target}+`, (agent) => rateText(agent.target as TargetFigures)],
    exact ? ["Mean", (agent) => fixed(agent.mean, 6)] : ["Mean ± 95%", meanText],
    reviewed && ["Luck-free", (agent) => meanText(agent.review ?? agent)],
    spread && ["SD", (agent) => fixed(agent.sd, exact ? 4 : 1)],
    spread && !reviewed && ["5%", (agent) => String(agent.p5)],
    spread && ["50%", (agent) => String(agent.median)],
    spread && !reviewed && ["95%", (agent) => String(agent.p95)],
    !spread && ["Lowest", (agent) => String(agent.min)],
    !spread && ["Highest", (agent) => String(agent.max)],
    spread && hasUpperBonus(result.rules) && ["Bonus", (agent) => percent(agent.upperBonusRate, exact ? 2 : 1)],
    spread &&
      result.rules.yahtzeeBonus > 0 &&
      !reviewed && ["Y bonus", (agent) => percent(agent.yahtzeeBonusRate, exact ? 2 : 1)],
    exact &&
      agents[0]?.yahtzeeRate !== null && [
        result.rules.boxes.includes("yahtzee") ? "Yahtzee" : "All alike",
        (agent) => percent(agent.yahtzeeRate ?? 0, 2),
      ],
    !exact && speedColumn(agents),
  ];
  return rankedTable(
    result,
    columns.filter((column) => column !== false),
  );
}

/** A verdict, with the unit of any margin in it. */
export function verdictText(result: Result, { verdict }: Verdict): string {
  const margin = result.untilDecided?.margin;
  if (margin === undefined || verdict !== levelWithin(margin).verdict) return verdict;
  return `${verdict} ${result.kind === "match" || result.target !== undefined ? "percentage " : ""}point${margin === 1 ? "" : "s"}`;
}

/** Why a run under `--until-decided` ended. */
export function decisionText({ untilDecided, complete }: Result): string | undefined {
  if (!untilDecided || !complete) return undefined;
  if (untilDecided.decided) return "Every pair has a verdict. The intervals allow for stopping early.";
  return "Some pairs are still too close to call. Resume with more --games, or a wider --margin.";
}

/** A share's interval may be lopsided, so this gives its longer side, or both ends where that would pass 0 or 100%. */
export function shareText({ share, ci95 }: { share: number; ci95: readonly number[] | null }): string {
  const longer = ci95 && Math.max(share - ci95[0], ci95[1] - share);
  if (ci95 && (longer as number) > Math.min(share, 1 - share))
    return `${percent(share, 2)} (${ci95.map((end) => fixed(100 * end)).join("–")})`;
  return percent(share, 2) + margin(longer === null ? null : [-longer, longer], 100);
}

/** The percentage of its games that one agent took from another, with a mark if the pair has no verdict. */
export function crossCell({ pairs }: MatchResult, name: string, other: string): string {
  const pair = verdictOn(pairs, name, other);
  if (!pair) return "·";
  return fixed(100 * sideShare(pair, name, bestShare(pair)).share, 0) + (pair.verdict === TOO_CLOSE ? "?" : "");
}

export function rankingTable(result: MatchResult): Rows {
  const rowOf = (agent: ScoredAgent): MatchResult["ranking"][number] =>
    result.ranking.filter(({ name }) => name === agent.name)[0];
  const luckFree: Column[] = result.ranking[0]?.review
    ? [["Luck-free", (agent) => shareText(bestShare(rowOf(agent)))]]
    : [];
  // One agent in every seat has an even share, whatever it does.
  if (result.seatComparisons) return rankedTable(result, [["Mean ± 95%", meanText]]);
  return rankedTable(result, [
    ...luckFree,
    ["Share ± 95%", (agent) => shareText(rowOf(agent))],
    hasSpread(result) ? ["Mean", (agent) => fixed(agent.mean)] : ["Mean ± 95%", meanText],
  ]);
}

/** A narrow page hides the first heading, so there each row is `named` too. */
export function pairTable({ a, seats, ...whole }: MatchResult["pairs"][number], named = false): Rows {
  const owner = named ? `${a} ` : "";
  const cells = ({ wins, ties, losses, share, ci95 }: Omit<(typeof seats)[number], "seat">): string[] => [
    ...[wins, ties, losses].map(count),
    shareText({ share, ci95 }),
  ];
  return [
    [named ? "Agent" : a, "Wins", "Ties", "Losses", "Share ± 95%"],
    ...seats.map((each) => [`${owner}in seat ${each.seat}`, ...cells(each)]),
    [`${owner}in all`, ...cells(whole)],
  ];
}

export function pairSentence(result: MatchResult, pair: Pair): string {
  if (pair.verdict === IDENTICAL.verdict) return `${pair.a} takes ${percent(pair.share, 2)}: ${pair.verdict}.`;
  const lead = `a margin of ${signed(pair.margin)}${margin(pair.marginCi95)} points a game`;
  return `${pair.a} takes ${shareText(bestShare(pair))}${pair.review ? " luck-free" : ""}, with ${lead}: ${verdictText(result, pair)}.`;
}

/** Two agents that played alike in every game are shown with no interval, although the record allows for games not seen. */
export const shownInterval = ({ ci95, verdict }: Pick<Verdict, "ci95" | "verdict">): Verdict["ci95"] =>
  verdict === IDENTICAL.verdict ? null : ci95;

export const forgivenNotes = (agents: readonly Pick<AgentResult, "name" | "forgiven">[]): string[] =>
  agents.flatMap(({ name, forgiven }) =>
    forgiven ? `${forgiven.badAnswers > 0 ? "† " : ""}${name}: ${forgivenText(forgiven)}` : [],
  );
