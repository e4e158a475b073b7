/** Where a reviewed bench's points are lost. */

import { pointsByBox } from "../../analysis/figures.js";
import { MADE_FOR_IT, moveKindsFor } from "../../analysis/leaks/move-kinds.js";
import {
  type BenchResult,
  botsFirst,
  type CausedLeak,
  isBot,
  type Review,
  type ScoredAgent,
} from "../../analysis/record.js";
import { OPEN_FACE } from "../../analysis/vocabulary/conditions.js";
import { sum } from "../../common/numbers.js";
import type { Rules } from "../../engine/rules.js";
import {
  type Block,
  type Blocks,
  command,
  group,
  inTerminal,
  note,
  onPage,
  position,
  type Section,
  section,
  sentence,
  table,
} from "../blocks.js";
import { fixed, mistakeText, moveWords, percent, plural, signed } from "../format.js";
import { positionText } from "../position-words.js";
import { hasSpread } from "./tables.js";

const SHOWN = { leaksOnPage: 8, leaksInTerminal: 5, worstOnPage: 3 };
/** With more agents than this, a terminal gives each only its largest leak, and a page starts with them folded. */
const MOST_IN_FULL = { terminal: 3, page: 2 };
const TIPS_NOTE = "A leak does not say what to do instead. For rules that are proved to gain:";

type Reviewed = ScoredAgent & { review: Review };

function lossHeadline({ name, review: { leaks, holds, boxes } }: Reviewed): string {
  if (leaks.length === 0) return `${name} lost nothing against perfect play in these games.`;
  const split = `${fixed(holds.pointsPerGame, 1)} on holds, ${fixed(boxes.pointsPerGame, 1)} on box choices`;
  return `${name} loses ${fixed(holds.pointsPerGame + boxes.pointsPerGame, 1)} points a game: ${split}`;
}

function exampleText({ example, habit }: CausedLeak, rules: Rules): string {
  const chose = habit === moveKindsFor(rules).habit(MADE_FOR_IT, false) ? "it was made" : "it chose";
  const { action, points, best, bestPoints, loss } = example;
  const better = `To ${moveWords(best, bestPoints)} is ${fixed(loss, 1)} points better.`;
  return `${positionText(example, rules)}, ${chose} to ${moveWords(action, points)}. ${better}`;
}

class LeakReport {
  private readonly rules: Rules;
  private readonly spread: boolean;
  /** The points a game that fill a bar. */
  readonly fullBar: number;

  constructor(result: BenchResult, agents: readonly Reviewed[]) {
    this.rules = result.rules;
    this.spread = hasSpread(result);
    const all = agents.flatMap(({ review }) => [...review.leaks, ...review.turns]);
    this.fullBar = Math.max(0.01, ...all.map(({ pointsPerGame }) => pointsPerGame));
  }

  agent(agent: Reviewed, open: boolean): Block {
    const { leaks, turns, worst, tips } = agent.review;
    if (leaks.length === 0) return sentence(lossHeadline(agent), "strong");
    const values = turns.map(({ pointsPerGame }) => pointsPerGame);
    const byTurn = group("Points lost by turn", { kind: "turns", what: "Points lost", values, fullBar: this.fullBar });
    const costliest = worst.slice(0, SHOWN.worstOnPage).flatMap((move, at) => {
      const blocks = [position(`Lost ${fixed(move.loss)} in ${mistakeText(move)}`), command(move.replay)];
      return at === 0 ? blocks : blocks.map(onPage);
    });
    const blocks: Blocks = [
      inTerminal(group(undefined, ...this.leaks(leaks, SHOWN.leaksInTerminal, 1))),
      ...this.leaks(leaks, SHOWN.leaksOnPage, SHOWN.leaksOnPage).map(onPage),
      this.spread && { kind: "beside", blocks: [this.besideOptimal(agent), byTurn] },
      costliest.length > 0 && group("Costliest decisions", ...costliest),
      tips && onPage(group("What to change", sentence(TIPS_NOTE), command(tips))),
    ];
    return { kind: "fold", summary: lossHeadline(agent), open, blocks };
  }

  private leaks(all: readonly CausedLeak[], most: number, withExamples: number): Blocks {
    const shown = all.slice(0, most);
    const rest = all.slice(most).map(({ pointsPerGame }) => pointsPerGame);
    const items = shown.map(
      (leak, at): Blocks => [
        { kind: "sentence", text: leak.text, tone: "advice", bar: leak.pointsPerGame / this.fullBar },
        ...(at < withExamples ? [position(exampleText(leak, this.rules)), command(leak.example.advise)] : []),
      ],
    );
    const [term, meaning] = OPEN_FACE;
    return [
      { kind: "list", items, numbers: shown.map((_, at) => at + 1) },
      rest.length > 0 && onPage(note(`The other ${plural(rest.length, "leak")} cost ${fixed(sum(rest))} together.`)),
      shown.some(({ text }) => term.test(text)) && note(meaning),
    ];
  }

  private besideOptimal(agent: Reviewed): Block {
    const best = pointsByBox(agent.review.optimal, this.rules);
    const own = pointsByBox(agent, this.rules);
    const rows = own.map(({ name, points }, at) => [
      name,
      fixed(points, 1),
      fixed(best[at].points, 1),
      signed(points - best[at].points, 1),
    ]);
    const rates = own.map(
      ({ name, rate }, at) =>
        rate !== undefined &&
        note(`The ${name} is earned in ${percent(rate)} of games, against ${percent(best[at].rate as number, 0)}.`),
    );
    return group("Points by box", table([["Box", "Its", "Optimal", "Gap"], ...rows], "lr", { grid: true }), ...rates);
  }
}

export function leaks(result: BenchResult): Section | false {
  const agents = botsFirst(result).filter((agent): agent is Reviewed => Boolean(agent.review));
  if (agents.length === 0) return false;
  const report = new LeakReport(result, agents);
  // Beside a user's bots, the built-in agents are there to be compared with, and not to be mended.
  const toMend = agents.filter(isBot).length || agents.length;
  const inFull = toMend <= MOST_IN_FULL.terminal ? toMend : 0;
  const parts = agents.map((agent, at) => {
    const block = report.agent(agent, at < toMend && toMend <= MOST_IN_FULL.page);
    return at < inFull ? block : onPage(block);
  });
  const brief = agents
    .slice(inFull)
    .map(({ name, review }) => sentence(`${name}: ${review.leaks[0]?.text ?? "Loses nothing."}`));
  const leaking = agents.slice(0, inFull || undefined).filter(({ review }) => review.leaks.length > 0);
  const commands = leaking.slice(0, inFull || 1).flatMap(({ review }) => (review.tips ? [command(review.tips)] : []));
  const about = `A loss is what a move gives up in expected final score, against the best move. A full bar is ${fixed(report.fullBar, 1)} points a game.`;
  return section(
    "leaks",
    "Where the points are lost",
    onPage(note(about)),
    ...parts,
    brief.length > 0 && inTerminal(group("The largest leak of each (all are in report.html and leaks.csv)", ...brief)),
    result.target !== undefined && sentence("Leaks count against the highest mean, which play for a target gives up."),
    commands.length > 0 && inTerminal(group(undefined, sentence(TIPS_NOTE), ...commands)),
  );
}
