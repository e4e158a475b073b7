import type { Params } from "../agents/declaration.js";
import type { Conduct } from "../analysis/played.js";
import type { Asker } from "./seat-player.js";

/** What a seat adds to its agent. */
export interface SeatOptions {
  /** In place of the agent's own. */
  params?: Params;
  /** Tells this seat's games from those with the same number against other opponents. */
  opponents?: readonly number[];
  /** Tells it from the other places that its agent has at a table. */
  place?: number;
}

/** An agent that is ready to play on this thread. Each kind in `kinds/` is one of these, and the runner knows no other. */
export interface LoadedAgent {
  askerFor(options: SeatOptions): Asker | Promise<Asker>;
  /** A value bot's table. */
  readonly values?: Float32Array;
  /** What only this kind can tell of the agent. */
  conduct?(): Partial<Conduct>;
}
