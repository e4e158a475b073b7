import type { MatchResult } from "../../analysis/record.js";
import { fixed } from "../format.js";
import { costlyMoveText, winLossHeadline, winReviews, YARDSTICK_NOTE } from "../wins.js";
import type { Section } from "./markup.js";
import { html, note, section, withDice } from "./markup.js";
import { bar, htmlTable } from "./table.js";

const COSTLIEST_SHOWN = 5;

export function winLosses(result: MatchResult): Section | undefined {
  const reviewed = winReviews(result);
  if (reviewed.length === 0) return undefined;
  const most = Math.max(1e-6, ...reviewed.flatMap(({ review }) => review.winLossByTurn.map(({ winLoss }) => winLoss)));
  const parts = reviewed.map(({ name, review }) => {
    if (review.costliest.length === 0) return html`<p>${winLossHeadline(name, review)}</p>`;
    const rows = review.winLossByTurn.map(({ turn, winLoss }) => [
      String(turn),
      bar(fixed(100 * winLoss), winLoss / most),
    ]);
    const moves = review.costliest
      .slice(0, COSTLIEST_SHOWN)
      .map(
        (move) =>
          html`<p>Against ${move.opponent}, it gave up ${withDice(costlyMoveText(move))}</p><pre>${move.replay}</pre>`,
      );
    return html`<details ${reviewed.length <= 2 && "open"}><summary>${winLossHeadline(name, review)}</summary>
<div class="pair"><div><h3>By turn</h3>${htmlTable(["Turn", "Given up"], rows, "never")}</div><div><h3>Costliest moves</h3>${moves}</div></div></details>`;
  });
  return section("wins", "Where the chance of winning is given up", html`${note(YARDSTICK_NOTE)}${parts}`);
}
