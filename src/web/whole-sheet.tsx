/** Every card side by side, as on paper. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hasUpperBonus } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { titleOf } from "../notation/box-names.js";
import { boxColumns, upperNeeded } from "../play/news.js";
import type { Session } from "../play/session.js";
import { Box, usePointsSheet } from "./card.js";
import type { Controller } from "./controller.js";
import { Name } from "./players.js";

/** In pixels: what the sheet needs to be the main view. */
const WIDE = { width: 800, height: 600 };
const PAD = { labels: 120, player: 56, height: 680 };

/** Whether its points are being written without dice. */
export const isScorePad = ({ record, tapped, awaitsDice }: Session): boolean =>
  awaitsDice && tapped.length === 0 && "write" in (record.steps.findLast(({ round }) => round > 0)?.step ?? {});

/** Whether the whole sheet is the better view, for this game on this screen. */
export function usePrefersSheet(session: Session): boolean {
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = (): void => redraw({});
    addEventListener("resize", listener);
    return () => removeEventListener("resize", listener);
  }, []);
  const players = session.names.length;
  const isWide = innerWidth >= WIDE.width && innerHeight >= WIDE.height;
  const fitsAsPad = innerWidth >= PAD.labels + players * PAD.player && innerHeight >= PAD.height;
  return players > 1 && (session.game.over || isWide || (isScorePad(session) && fitsAsPad));
}

function bonusText(card: Scorecard): string | number {
  const needed = upperNeeded(card);
  return needed ? `${needed} to go` : card.tables.upperBonus(card.upperTotal);
}

export function WholeSheet({ controller }: { controller: Controller }): JSX.Element {
  const { game, names, leaders } = controller.session;
  const { rules } = game.tables;
  const [dialog, open] = usePointsSheet(controller);
  const classOf = (seat: number): string =>
    game.hasLeft(seat) ? "left" : (game.over ? leaders.includes(seat) : seat === game.seat) ? "current" : "";
  const row = (
    title: string,
    cell: (card: Scorecard, seat: number) => JSX.Element | string | number,
    kind = "sums",
  ): JSX.Element => (
    <tr key={title} class={kind}>
      <th scope="row">{title}</th>
      {game.cards.map((card, at) => (
        <td key={at} class={classOf(at + 1)}>
          {cell(card, at + 1)}
        </td>
      ))}
    </tr>
  );
  const [upper, lower] = boxColumns(game).map((boxes) =>
    boxes.map((box) =>
      row(
        titleOf(game.tables.names[box]),
        (_, seat) => <Box controller={controller} seat={seat} box={box} named onWrite={() => open(seat, box)} />,
        "",
      ),
    ),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="card whole" aria-label="The whole sheet" tabIndex={0}>
      <table class={names.length > 3 ? "crowded" : ""}>
        <thead>
          <tr>
            <td />
            {names.map((name, at) => (
              <th
                key={at}
                scope="col"
                class={classOf(at + 1)}
                aria-label={game.hasLeft(at + 1) ? `${name}, has left` : name}
              >
                <Name name={name} others={names} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {upper}
          {hasUpperBonus(rules) && row(`Bonus at ${rules.upperThreshold}`, bonusText)}
          {lower}
          {game.cards.some(({ yahtzeeBonus }) => yahtzeeBonus > 0) &&
            row("Yahtzee bonus", ({ yahtzeeBonus }) => yahtzeeBonus)}
        </tbody>
        <tfoot>{row("Total", ({ total }) => total)}</tfoot>
      </table>
      {dialog}
    </section>
  );
}
