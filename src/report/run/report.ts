/** The report of a `bench`, an `exact` or a `match`. */

import { botsFirst, type Result, ranked } from "../../analysis/record.js";
import { count } from "../../common/numbers.js";
import { describeRules } from "../../engine/rules.js";
import {
  type Fact,
  inDocuments,
  note,
  onPage,
  type Report,
  type Section,
  section,
  table,
  warningBlocks,
} from "../blocks.js";
import { failureBlock } from "../failure.js";
import { compact, duration, plural } from "../format.js";
import { answers, models } from "./answers.js";
import { headline, rankedBy } from "./headline.js";
import { leaks } from "./leaks.js";
import { crossTable, pairs, shares } from "./pairs.js";
import { boxes, distributions, means, reaching } from "./scores.js";
import { seatShares } from "./seats.js";
import { agentTable, decisionText, forgivenNotes, hasSpread, notesOn, rankingTable } from "./tables.js";
import { winLosses } from "./wins.js";

const MOST_NAMED_IN_TITLE = 3;
/** The rank, the name and the first two figures. */
const LEAST_COLUMNS = 4;

function title(result: Result): string {
  const { kind, agents } = result;
  const names = agents.map(({ name }) => name);
  const who =
    names.length > MOST_NAMED_IN_TITLE ? plural(names.length, "agent") : names.join(kind === "match" ? " vs " : ", ");
  if (result.kind === "match" && result.seats) return `Table of ${result.seats}: ${who}`;
  return `${{ bench: "Benchmark", exact: "Exact figures", match: "Match" }[kind]}: ${who}`;
}

function gamesFacts(result: Result, games: number, played: number): Fact[] {
  const { kind, seconds, complete, saved, stopped } = result;
  if (saved) {
    return [
      ["Games", `${count(saved.games)} saved from before the failure. To see their figures:`],
      ["", saved.command, true],
    ];
  }
  const entry = kind === "match" ? "pair" : "agent";
  const entries = result.kind === "match" ? result.pairs.length : ranked(result).length;
  const each = entries > 1 ? ` for each ${entry}` : "";
  const resumed = played < games ? `, ${count(played)} of them` : "";
  const rate = compact((played * Math.max(1, entries)) / seconds);
  const speed = played > 0 ? `${resumed} in ${duration(seconds)} (${rate} a second)` : "";
  const facts: Fact[] = [["Games", `${count(games)}${each}${speed}${complete ? "" : "; incomplete"}`]];
  const decision = decisionText(result);
  if (decision) facts.push(["", decision]);
  if (!stopped) return facts;
  const ahead = stopped.ahead > 0 ? ` The further games of ${plural(stopped.ahead, entry)} are saved.` : "";
  return [
    ...facts,
    ["", `Stopped after ${count(games)} of ${count(stopped.of)} games.${ahead} To go on:`],
    ["", stopped.command, true],
  ];
}

function seatsText({ agents }: Result, seats: number): string {
  const copies = seats - agents.length + 1;
  return copies === 1
    ? String(seats)
    : `${seats}, of which ${agents[agents.length - 1].name} has ${copies === seats ? "all" : copies}`;
}

function factsOf(result: Result, played: number): Fact[] {
  const { rules, seed, games, seconds } = result;
  const first: Fact = ["Rules", describeRules(rules)];
  if (games === null) return [first, ["Exact", `no sampling; worked out in ${duration(seconds)}`]];
  const seats: Fact[] = result.kind === "match" && result.seats ? [["Seats", seatsText(result, result.seats)]] : [];
  return [first, ["Seed", String(seed)], ...seats, ...gamesFacts(result, games, played)];
}

function ranking(result: Result): Section {
  const rows = result.kind === "match" ? rankingTable(result) : agentTable(result);
  const alone = rows.length === 2;
  const shown = rows.map((row) => row.slice(alone ? 1 : 0));
  const leastColumns = Math.min(shown[0].length, LEAST_COLUMNS - Number(alone));
  return section(
    "ranking",
    alone ? "Figures" : "Ranking",
    ...warningBlocks(result.warnings),
    !alone && onPage(note(`By ${rankedBy(result)}.`)),
    rows.length > 1 && table(shown, alone ? "lr" : "llr", { leastColumns }),
    ...[...forgivenNotes(ranked(result)), ...notesOn(rows)].map(note),
  );
}

function failures({ agents }: Result): Section {
  const blocks = agents.map(({ name, failure }) => failure && inDocuments(failureBlock(name, failure)));
  return section("failures", "Failures", ...blocks);
}

function figures(result: Result): (Section | false)[] {
  const agents = botsFirst(result);
  if (agents.length === 0) return [];
  const spread = hasSpread(result);
  const scores = [spread && reaching(agents), means(ranked(result)), boxes(agents)];
  if (result.kind !== "match")
    return [models(result), spread && distributions(result), pairs(result), leaks(result), answers(result), ...scores];
  return [
    models(result),
    !result.seatComparisons && shares(result),
    seatShares(result),
    crossTable(result),
    pairs(result),
    winLosses(result),
    answers(result),
    spread && distributions(result),
    ...scores,
  ];
}

/** `played` is how many games this process added. A page leaves their speed out, so that it is the same for every run. */
export const runReport = (result: Result, played = 0): Report => ({
  title: title(result),
  lead: headline(result),
  facts: factsOf(result, played),
  sections: [ranking(result), failures(result), ...figures(result)],
  origin: result,
});
