import type { Side, Task } from "../../analysis/job.js";
import { countMistake, emptyLeakTally, NOTABLE_LOSS, UNITS_PER_POINT } from "../../analysis/leaks.js";
import type { AgentHost } from "../../bots/host.js";
import type { Game } from "../../engine/game.js";
import { reviewGame } from "../../solver/review.js";

/** Reviews the games of a task as they finish. */
export class Reviews {
  readonly found: NonNullable<Side["review"]> & { luck: Int32Array };
  /** The time spent here, which is not the agent's. */
  seconds = 0;

  constructor(
    private readonly host: AgentHost,
    private readonly task: Task,
  ) {
    this.found = {
      optimalMean: host.solution().optimalMean,
      luck: new Int32Array(task.count),
      leaks: emptyLeakTally(),
    };
  }

  add(game: Game): void {
    const { host, found } = this;
    const began = host.now;
    let luck = 0;
    let loss = 0;
    for (const decision of reviewGame(host.solution(), game)) {
      luck += decision.luck;
      countMistake(found.leaks, host.tables, game.number, decision);
      loss += decision.loss;
    }
    if (loss >= NOTABLE_LOSS) found.leaks.losingGames++;
    found.luck[game.number - this.task.first] = Math.round(luck * UNITS_PER_POINT);
    this.seconds += host.now - began;
  }
}
