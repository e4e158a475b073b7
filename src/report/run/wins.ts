/** Where a reviewed match's chances of winning are given up. */

import { botsFirst, type MatchResult, type WinReview } from "../../analysis/record.js";
import type { Rules } from "../../engine/rules.js";
import {
  type Block,
  command,
  group,
  inTerminal,
  note,
  onPage,
  position,
  type Section,
  section,
  sentence,
} from "../blocks.js";
import { fixed, moveWords } from "../format.js";
import { positionText } from "../position-words.js";

const COSTLIEST_SHOWN = { terminal: 2, page: 5 };
/** With more agents than this, a terminal gives only the total of each, and a page starts with them folded. */
const MOST_IN_FULL = 2;

const YARDSTICK_NOTE =
  "Each move is measured against that of plain tactical, the built-in agent that plays to win. A cost is in percentage " +
  "points of the chance of winning. An opponent's mistakes hand chances back, so the costs can add up to more than the gap in share.";

type Reviewed = WinReview & { name: string };

function costlyMoveText(move: WinReview["costliest"][number], rules: Rules): string {
  const { winLoss, round, total, opponent, opponentTotal, action, points, best, bestPoints } = move;
  return (
    `Gave up ${fixed(100 * winLoss, 1)} percentage points in turn ${round}, on ${total} against ${opponentTotal} of ${opponent}. ` +
    `${positionText(move, rules)}, it chose to ${moveWords(action, points)}, and not to ${moveWords(best, bestPoints)}.`
  );
}

function agentBlock(agent: Reviewed, rules: Rules, fullBar: number, open: boolean): Block {
  const { name, winLoss, winLossByTurn, costliest } = agent;
  if (winLoss === 0) return sentence(`${name} gave up no chance of winning in these games.`, "strong");
  const values = winLossByTurn.map((turn) => 100 * turn.winLoss);
  const moves = costliest.slice(0, COSTLIEST_SHOWN.page).flatMap((move, at) => {
    const blocks = [position(costlyMoveText(move, rules)), command(move.replay)];
    return at < COSTLIEST_SHOWN.terminal ? blocks : blocks.map(onPage);
  });
  const blocks = [
    group("By turn", { kind: "turns", what: "Given up", values, fullBar }),
    group("Costliest moves", ...moves),
  ];
  const summary = `${name} gives up ${fixed(100 * winLoss)} percentage points a game.`;
  return { kind: "fold", summary, open, blocks: [{ kind: "beside", blocks }] };
}

export function winLosses(result: MatchResult): Section | false {
  const agents = botsFirst(result).flatMap(({ name }): Reviewed[] => {
    const review = result.agents.find((agent) => agent.name === name)?.review;
    return review ? [{ name, ...review }] : [];
  });
  if (agents.length === 0) return false;
  const fullBar = 100 * Math.max(1e-6, ...agents.flatMap((agent) => agent.winLossByTurn.map(({ winLoss }) => winLoss)));
  const inFull = agents.length <= MOST_IN_FULL;
  const blocks = [note(YARDSTICK_NOTE), ...agents.map((agent) => agentBlock(agent, result.rules, fullBar, inFull))];
  const totals = agents.map(({ name, winLoss }) => `${name} ${fixed(100 * winLoss)}`).join(", ");
  const brief = `Percentage points of the chance of winning given up a game: ${totals}. report.html says where.`;
  const shown = inFull ? blocks : [...blocks.map(onPage), inTerminal(sentence(brief))];
  return section("wins", "Where the chance of winning is given up", ...shown);
}
