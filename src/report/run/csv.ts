/** The CSV files of a result. Timings stay out of them, so the same run gives the same bytes. */
import type { Comparison, Pair, Share } from "../../analysis/record.js";
import {
  type AgentResult,
  type BenchResult,
  type CausedLeak,
  isScored,
  type Leak,
  type MatchResult,
  type Result,
  type Review,
} from "../../analysis/record.js";
import { toCsv } from "../games-csv.js";

type Columns<Row> = Record<string, (row: Row) => unknown>;

function table<Row>(rows: readonly Row[], columns: Columns<Row>): string {
  return toCsv([Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))]);
}

/** A row for each item of each agent that has figures. */
function perAgent<Item>(
  result: Result,
  items: (agent: AgentResult) => readonly Item[] | null | undefined,
  columns: Columns<Item>,
): string {
  const rows = result.agents.flatMap((agent) =>
    (items(agent) ?? []).map((item) => [agent.name, ...Object.values(columns).map((cell) => cell(item))]),
  );
  return toCsv([["agent", ...Object.keys(columns)], ...rows]);
}

const distribution = (result: Result): string =>
  perAgent(result, (agent) => agent.distribution, {
    score: (row) => row.score,
    games: (row) => row.games,
    probability: (row) => row.probability,
    cumulative: (row) => row.cumulative,
  });

const categories = (result: Result): string =>
  perAgent(result, (agent) => agent.categories, {
    category: (row) => row.category,
    mean: (row) => row.mean,
    zero_rate: (row) => row.zeroRate,
  });

const isReviewed = ({ agents }: Result): boolean => agents.some(({ review }) => review);

const luckFreeShareColumns = <Row>(reviewOf: (row: Row) => Share | undefined): Columns<Row> => ({
  luck_free_share: (row) => reviewOf(row)?.share,
  luck_free_share_ci95_low: (row) => reviewOf(row)?.ci95?.[0],
  luck_free_share_ci95_high: (row) => reviewOf(row)?.ci95?.[1],
});

const winLosses = ({ agents }: MatchResult): string =>
  toCsv([
    ["agent", "turn", "win_loss"],
    ...agents.flatMap(
      ({ name, review }) => review?.winLossByTurn.map(({ turn, winLoss }) => [name, turn, winLoss]) ?? [],
    ),
  ]);

const REVIEW_COLUMNS: Columns<AgentResult> = {
  luck_free_mean: ({ review }) => review?.mean,
  luck_free_ci95_low: ({ review }) => review?.ci95?.[0],
  luck_free_ci95_high: ({ review }) => review?.ci95?.[1],
};

const FORGIVEN_COLUMNS: Columns<AgentResult> = {
  moves: ({ forgiven }) => forgiven?.moves,
  bad_answers: ({ forgiven }) => forgiven?.badAnswers,
  random_moves: ({ forgiven }) => forgiven?.randomMoves,
};

const MODEL_COLUMNS: Columns<AgentResult> = {
  cut_off: ({ forgiven }) => forgiven?.cutOff,
  made_for_it_loss: ({ review }) => review?.madeForIt?.pointsPerGame,
  input_tokens: ({ tokens }) => tokens?.input,
  output_tokens: ({ tokens }) => tokens?.output,
  prompt_version: ({ promptVersion }) => promptVersion,
};

function shareColumns(result: MatchResult): Columns<AgentResult> {
  const { ranking, agents } = result;
  const rowOf = ({ name }: AgentResult) => ranking.find((row) => row.name === name);
  return {
    share: (agent) => rowOf(agent)?.share,
    share_ci95_low: (agent) => rowOf(agent)?.ci95?.[0],
    share_ci95_high: (agent) => rowOf(agent)?.ci95?.[1],
    ...(isReviewed(result) && {
      ...luckFreeShareColumns((agent: AgentResult) => rowOf(agent)?.review),
      win_loss: ({ name }) => agents.find((agent) => agent.name === name)?.review?.winLoss,
    }),
  };
}

function targetColumns({ target: score }: BenchResult): Columns<AgentResult> {
  if (score === undefined) return {};
  return {
    target: () => score,
    target_rate: ({ target }) => target?.rate,
    target_ci95_low: ({ target }) => target?.ci95?.[0],
    target_ci95_high: ({ target }) => target?.ci95?.[1],
  };
}

function summary(result: Result): string {
  const figures = ["sd", "min", "p5", "p25", "median", "p75", "p95", "max"] as const;
  return table(result.agents, {
    agent: (agent) => agent.name,
    source: (agent) => agent.source,
    rules: () => result.rules.name,
    seed: () => result.seed,
    games: (agent) =>
      isScored(agent) && result.games !== null
        ? agent.distribution.reduce((all, row) => all + (row.games ?? 0), 0)
        : null,
    status: (agent) => (agent.failure ? "failed" : result.complete ? "complete" : "incomplete"),
    mean: (agent) => agent.mean,
    ci95_low: (agent) => agent.ci95?.[0],
    ci95_high: (agent) => agent.ci95?.[1],
    ...Object.fromEntries(figures.map((figure) => [figure, (agent: AgentResult) => agent[figure]])),
    upper_bonus_rate: (agent) => agent.upperBonusRate,
    yahtzee_rate: (agent) => agent.yahtzeeRate,
    yahtzee_bonus_rate: (agent) => agent.yahtzeeBonusRate,
    yahtzee_bonus_mean: (agent) => agent.yahtzeeBonusMean,
    failure: (agent) => agent.failure?.kind,
    ...(isReviewed(result) && result.kind !== "match" ? REVIEW_COLUMNS : {}),
    rank: (agent) => agent.rank,
    used_solver: (agent) => agent.usedSolver?.toString(),
    level_with_leader: (agent) => agent.levelWithLeader?.toString(),
    ...(result.kind === "match" ? shareColumns(result) : targetColumns(result)),
    ...(result.agents.some(({ forgiven }) => forgiven) && FORGIVEN_COLUMNS),
    level_with_above: (agent) => agent.levelWithAbove?.toString(),
    ...(result.agents.some(({ promptVersion }) => promptVersion) && MODEL_COLUMNS),
  });
}

export const comparisonsCsv = (
  rows: readonly (Omit<Comparison, "method"> & { method: string })[],
  target?: number,
): string =>
  table(rows, {
    a: (row) => row.a,
    b: (row) => row.b,
    difference: (row) => row.difference,
    ci95_low: (row) => row.ci95?.[0],
    ci95_high: (row) => row.ci95?.[1],
    p_holm: (row) => row.p,
    method: (row) => row.method,
    verdict: (row) => row.verdict,
    ...(target !== undefined && { target: () => target }),
    ...(rows[0]?.outscores !== undefined && { outscores: (row) => row.outscores }),
  });

const matches = (result: MatchResult): string =>
  table(result.pairs, {
    a: (row) => row.a,
    b: (row) => row.b,
    games: () => result.games,
    wins: (row) => row.wins,
    ties: (row) => row.ties,
    losses: (row) => row.losses,
    share: (row) => row.share,
    ci95_low: (row) => row.ci95?.[0],
    ci95_high: (row) => row.ci95?.[1],
    margin: (row) => row.margin,
    share_seat_1: (row) => row.seats[0].share,
    share_seat_2: (row) => row.seats[1].share,
    p_holm: (row) => row.p,
    verdict: (row) => row.verdict,
    ...(isReviewed(result) && luckFreeShareColumns((row: Pair) => row.review)),
  });

type LeakRow = Leak & { group: string; leak: string } & Partial<CausedLeak>;

/** Three cuts of the same losses: each `group` adds up to the whole. */
function leakRows({ leaks: causes, holds, boxes, turns }: Review): LeakRow[] {
  return [
    { ...holds, group: "decision", leak: "holds" },
    { ...boxes, group: "decision", leak: "box choices" },
    ...turns.map((each) => ({ ...each, group: "turn", leak: `turn ${each.turn}` })),
    ...causes.map((each) => ({ ...each, group: "cause", leak: each.habit })),
  ];
}

const leaks = (result: Result): string =>
  perAgent(result, ({ review }) => review && leakRows(review), {
    group: (row) => row.group,
    leak: (row) => row.leak,
    points_per_game: (row) => row.pointsPerGame,
    mistakes_per_game: (row) => row.mistakesPerGame,
    example: (row) => row.example?.advise,
    text: (row) => row.text,
  });

const seats = (result: MatchResult): string =>
  table(
    result.ranking.flatMap(({ name, seats: each = [] }) => each.map((seat) => ({ name, ...seat }))),
    {
      agent: (row) => row.name,
      seat: (row) => row.seat,
      share: (row) => row.share,
      ci95_low: (row) => row.ci95?.[0],
      ci95_high: (row) => row.ci95?.[1],
      ...(isReviewed(result) && luckFreeShareColumns((row: { review?: Share }) => row.review)),
    },
  );

function verdictFiles(result: Result): Record<string, string> {
  if (result.kind !== "match") return { "comparisons.csv": comparisonsCsv(result.comparisons, result.target) };
  if (!result.seats) return { "matches.csv": matches(result) };
  return {
    "seats.csv": seats(result),
    "comparisons.csv": comparisonsCsv(result.seatComparisons ?? result.comparisons ?? []),
  };
}

/** By file name. */
export function csvFiles(result: Result): Record<string, string> {
  return {
    "summary.csv": summary(result),
    "distribution.csv": distribution(result),
    "categories.csv": categories(result),
    ...verdictFiles(result),
    ...(isReviewed(result) &&
      (result.kind === "match" ? { "win-losses.csv": winLosses(result) } : { "leaks.csv": leaks(result) })),
  };
}
