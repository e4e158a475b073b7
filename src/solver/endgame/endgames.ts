import type { Steps } from "../../common/steps.js";
import { finished } from "../../common/steps.js";
import type { CardState } from "../../engine/scorecard.js";
import { EMPTY_CARD, stateOfCard } from "../../engine/scorecard.js";
import { PRIVATE } from "../allocator.js";
import type { Kernels } from "../kernels.js";
import type { Worth } from "../value-function.js";
import { endgameLayout, endgameMemory } from "./layout.js";
import { EndgameTable } from "./table.js";

/** One table serves a game from its first exact turn to its end. A batch of games moves in step, so many are kept. */
const MOST_KEPT = 64;
const MOST_CELLS_KEPT = 2 ** 26;
/** A smaller table is done before another thread could start on it. */
const LEAST_CELLS_SHARED = 2 ** 22;

/** The endgames that one solver has worked out. */
export class Endgames {
  /** The latest first. */
  private kept: EndgameTable[] = [];

  constructor(
    private readonly kernels: Kernels,
    /** Fills a table that is large enough to be worth sharing. */
    private readonly shared: (cards: CardState[]) => Steps<EndgameTable>,
    private readonly untimed: (work: () => void) => void,
  ) {}

  *prepare(card: CardState, opponent: CardState): Steps {
    if (this.find(card, opponent)) return;
    // Where one player has yet to move, the whole game is solved, and then serves every game.
    const whole = card.sheet === 0 && this.kernels.tables.filled(opponent.sheet).length === 1;
    if (whole && this.kept.length > 0) yield* this.add(EMPTY_CARD, EMPTY_CARD);
    if (!this.find(card, opponent)) yield* this.add(card, opponent);
  }

  worth(card: CardState, opponent: CardState): Worth {
    let worth: Worth | undefined;
    this.untimed(() => {
      worth = this.find(card, opponent);
      if (!worth) finished(this.prepare(card, opponent));
    });
    return worth ?? (this.find(card, opponent) as Worth);
  }

  private find(card: CardState, opponent: CardState): Worth | undefined {
    for (const table of this.kept) {
      const worth = table.worthFor(card, opponent);
      if (worth) return worth;
    }
    return undefined;
  }

  private *solved(cards: [CardState, CardState]): Steps<EndgameTable> {
    const layout = endgameLayout(this.kernels.states(), cards);
    if (layout.cells >= LEAST_CELLS_SHARED) return yield* this.shared(cards);
    const table = new EndgameTable(this.kernels.targetKernel, layout, endgameMemory(layout, PRIVATE));
    yield* table.pass.through(table.pass.partsFor(0));
    return table;
  }

  private *add(first: CardState, second: CardState): Steps {
    const table = yield* this.solved([stateOfCard(first), stateOfCard(second)]);
    let cells = 0;
    const fits = (each: EndgameTable): boolean => {
      cells += each.cells;
      return cells <= MOST_CELLS_KEPT;
    };
    this.kept = [table, ...this.kept.slice(0, MOST_KEPT - 1).filter(fits)];
  }
}
