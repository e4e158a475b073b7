import type { Written } from "../play/game-record.js";
import type { Session } from "../play/session.js";

/** What there is to celebrate. Its key tells it from the last. */
export interface Cheer {
  text: string;
  key: number;
}

/** A person's win, or the Yahtzee that they have just written. */
export function cheerFor({ game, seats, leaders, events }: Session, written: Written | undefined): Cheer | undefined {
  const { yahtzeeBox, names } = game.tables;
  const isYahtzee =
    written?.box !== undefined &&
    (written.yahtzeeBonus > 0 || (written.box === names[yahtzeeBox] && written.points > 0));
  const winner = game.over && seats.length > 1 && leaders.find((seat) => !seats[seat - 1].bot);
  const key = events.length;
  if (winner) return { key, text: leaders.length > 1 ? "A tie!" : `${seats[winner - 1].name} wins!` };
  return isYahtzee ? { key, text: "Yahtzee!" } : undefined;
}
