import type { Game } from "../../engine/game.js";
import { countMistake, emptyLeakTally, UNITS_PER_POINT } from "../../solver/leaks.js";
import { reviewGame } from "../../solver/review.js";
import type { Side, Task } from "../job.js";
import type { Host } from "./host.js";

/** Reviews the games of a task as they finish. */
export class Reviews {
  readonly found: NonNullable<Side["review"]> & { luck: Int32Array };
  /** The time spent here, which is not the agent's. */
  seconds = 0;

  constructor(
    private readonly host: Host,
    private readonly task: Task,
  ) {
    this.found = { luck: new Int32Array(task.count), leaks: emptyLeakTally() };
  }

  add(game: Game): void {
    const { host, found } = this;
    const began = host.now;
    let luck = 0;
    for (const decision of reviewGame(game)) {
      luck += decision.luck;
      countMistake(found.leaks, host.tables, game.number, decision);
    }
    found.luck[game.number - this.task.first] = Math.round(luck * UNITS_PER_POINT);
    this.seconds += host.now - began;
  }
}
