import type { Replay, ReplayedDecision, ReplayedSeat } from "../../analysis/replay.js";
import { seatsIn } from "../../analysis/replay.js";
import { count } from "../../common/numbers.js";
import { describeAction } from "../../engine/moves.js";
import { boxesIn, type RuleTables, tablesFor } from "../../engine/rule-tables.js";
import { describeRules, hasUpperBonus } from "../../engine/rules.js";
import { Scorecard } from "../../engine/scorecard.js";
import { keysFor } from "../../notation/box-names.js";
import { fixed, forgivenText, signed, VISIBLE_LOSS } from "../format.js";
import { type Colors, columns, paragraphs, table, wrap } from "./layout.js";
import { raceLines } from "./race.js";

function decisionRow(decision: ReplayedDecision, colors: Colors): string[] {
  const { dice, action, points, loss, best, bestPoints, luck } = decision;
  const brief = (text: string): string => text.replace("score ", "");
  const move = brief(describeAction(action, points)) + (decision.madeBy === "random" ? "†" : "");
  const mistake =
    loss < VISIBLE_LOSS ? ["", ""] : [colors.yellow(fixed(loss)), brief(describeAction(best, bestPoints))];
  return ["", dice.join(" "), signed(luck), move, ...mistake];
}

/** The identity that every finished game obeys. */
export function sumText(
  { total, luck, loss }: Pick<ReplayedSeat, "total" | "luck" | "loss">,
  optimalMean: number,
  lost = "lost",
): string {
  return `${total} = ${fixed(optimalMean)} optimal mean ${luck < 0 ? "−" : "+"} ${fixed(Math.abs(luck))} luck − ${fixed(loss)} ${lost}`;
}

/** The card as a turn starts: its open boxes by their keys, and its upper total. */
function cardLine({ round, card }: ReplayedDecision, tables: RuleTables): string {
  const { sheet, upperTotal } = Scorecard.from(tables, { card, yahtzeeBonus: 0 });
  const open = boxesIn(tables.unfilled(sheet)).map((box) => keysFor(tables.rules)[box]);
  return `Turn ${round} · open ${open.join(" ")}${hasUpperBonus(tables.rules) ? ` · upper total ${upperTotal}` : ""}`;
}

function finalCard({ card, upperBonus, yahtzeeBonus }: ReplayedSeat, { rules, names }: RuleTables): string[] {
  const cells = [
    ...names.map((name, box) => [keysFor(rules)[box], name, String(Object.hasOwn(card, name) ? card[name] : "·")]),
    ...(hasUpperBonus(rules) ? [["", "upper bonus", String(upperBonus)]] : []),
    ...(rules.yahtzeeBonus > 0 ? [["", "Yahtzee bonus", String(yahtzeeBonus)]] : []),
  ];
  const half = Math.ceil(cells.length / 2);
  return columns(
    cells.slice(0, half).map((left, row) => [...left, ...(cells[half + row] ?? ["", "", ""])]),
    "llrllr",
  ).map((line) => `  ${line}`);
}

function seatLines(seat: ReplayedSeat, replay: Replay, colors: Colors): string[] {
  const { decisions } = seat;
  if (decisions.length === 0) return [];
  const tables = tablesFor(replay.rules);
  const rows = decisions.map((decision) => decisionRow(decision, colors));
  const [heading, ...lines] = table([["", "Dice", "Luck", "Move", "Loss", "Better"], ...rows], "llrlrl", colors);
  const starts = (at: number): string[] =>
    decisions[at].round === decisions[at - 1]?.round ? [] : [colors.dim(cardLine(decisions[at], tables))];
  return [
    ...(seatsIn(replay).length > 1 ? [colors.bold(`Seat ${seat.seat}: ${seat.agent}`)] : []),
    heading,
    ...lines.flatMap((line, at) => [...starts(at), line]),
    "",
    colors.bold("Card"),
    ...finalCard(seat, tables),
    ...(replay.failure ? [] : ["", colors.bold(`Total ${sumText(seat, replay.optimalMean)}`)]),
    ...(seat.forgiven ? [forgivenText(seat.forgiven) + (seat.forgiven.randomMoves > 0 ? " (†)" : "")] : []),
  ];
}

function outcome({ agent, total, failure }: Replay, others: ReplayedSeat[]): string[] {
  if (others.length === 0 || failure || total === null) return [];
  const best = Math.max(...others.map((other) => other.total ?? 0));
  const result = total === best ? "ties" : total > best ? "wins" : "loses";
  return [
    `${agent} ${result}, ${total} to ${others.map((other) => other.total).join(", ")}.`,
    "The Loss columns count points, which playing to win may give up on purpose.",
  ];
}

export function replayText(replay: Replay, colors: Colors): string {
  const { rules, seed, game, agent } = replay;
  const seats = seatsIn(replay);
  const others = seats.filter((seat) => seat !== replay);
  const against = others.length > 0 ? ` against ${others.map((other) => other.agent).join(", ")}` : "";
  const heading = [
    `Rules  ${describeRules(rules)}`,
    `Seed   ${seed}`,
    ...wrap(`${count(game)}, ${agent}${against}`, "Game   ", "       "),
  ];
  return paragraphs(
    heading,
    ...seats.map((seat) => seatLines(seat, replay, colors)),
    raceLines(replay, colors),
    outcome(replay, others),
  );
}
