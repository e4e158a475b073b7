/** The agent `llm`, which puts each position to a language model in words. It waits on several games at once. */

import type { Params } from "../../agents/declaration.js";
import type { Said } from "../../analysis/answers.js";
import { IllegalMoveError } from "../../common/errors.js";
import { option, phrase } from "../../common/phrase.js";
import type { DealtGame } from "../../engine/game.js";
import { actionOf } from "../../engine/moves.js";
import { modelBatchSize, spelled } from "../../job/job.js";
import { USUAL } from "../../job/settings.js";
import { turnOf } from "../../solver/judge.js";
import { inOrderOfPlay, promptFor } from "../../words/prompt.js";
import { CUT_OFF, moveInReply } from "../../words/reader.js";
import { timeoutMessage } from "../clock.js";
import type { AgentHost } from "../host.js";
import { ModelClient, Outage } from "../llm/client.js";
import { withoutKey } from "../llm/key.js";
import type { LoadedAgent } from "../loaded-agent.js";
import { type Asker, type SeatPlayer, Unreadable } from "../seat-player.js";
import { AS_ACTION } from "./view.js";

/** A refused reply goes back to the model by its end, where its move should have been. */
const QUOTED_BACK = 150;

/** A parameter is sent as it was typed: as JSON if it is that, and else as text. */
function asTyped(value: number | string): unknown {
  try {
    return JSON.parse(String(value));
  } catch {
    return value;
  }
}

const requestOf = ({ url: _, prompt: __, model, ...rest }: Params): object => ({
  model: String(model),
  ...Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, asTyped(value)])),
});

class ModelAsker implements Asker {
  readonly ruling = AS_ACTION;
  readonly costly = true;
  readonly batchSize: number;

  constructor(
    private readonly host: AgentHost,
    private readonly client: ModelClient,
    private readonly request: object,
    private readonly template: string | undefined,
  ) {
    this.batchSize = modelBatchSize(host.setup);
  }

  /** Every answer that is on its way is waited for, since it has been paid for. The lowest game's fault stands for all. */
  async play(games: readonly DealtGame[], seat: SeatPlayer): Promise<void> {
    const began = this.host.now;
    const waits = await Promise.allSettled(games.map((game) => this.ask(game, seat, games.length)));
    const waited = waits.reduce((all, wait) => all + (wait.status === "fulfilled" ? wait.value : 0), 0);
    seat.overhead -= Math.max(0, waited - (this.host.now - began));
    const failed = waits.find((wait) => wait.status === "rejected");
    if (failed) throw failed.reason;
  }

  /** Returns the seconds that it waited. */
  private async ask(game: DealtGame, seat: SeatPlayer, atOnce: number): Promise<number> {
    const { host } = this;
    const { card, opponents } = turnOf(game);
    const { roll, rollsLeft } = game;
    const situation = {
      ...card,
      roll,
      rollsLeft,
      opponents: inOrderOfPlay(opponents, game.seat),
      refused: seat.refusalIn(game),
    };
    const prompt = promptFor(host.tables, situation, this.template);
    const allowed = host.setup.moveTimeout ?? USUAL.modelTimeout;
    const began = performance.now();
    const said = await this.client.ask(this.request, prompt, allowed).catch((error) => {
      if (!(error instanceof Outage)) throw error;
      return error.isLate
        ? seat.fail(game, "timeout", this.lateness(allowed, atOnce, error))
        : seat.fail(game, "outage", error.message);
    });
    const seconds = (performance.now() - began) / 1000;
    // The move is read before anything is hidden.
    const answer = this.answerIn(game, said);
    const hidden = { reply: withoutKey(said.reply), reasoning: said.reasoning && withoutKey(said.reasoning) };
    seat.answer(game, answer, seconds, { prompt, ...said, ...hidden });
    return seconds;
  }

  private answerIn(game: DealtGame, { reply, finishReason }: Omit<Said, "prompt">): unknown {
    try {
      if (finishReason === "length") throw new IllegalMoveError(CUT_OFF);
      return actionOf(game.tables, moveInReply(game.tables, game, reply));
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) throw error;
      const shown = withoutKey(reply).trim();
      const fix =
        error.message === CUT_OFF && !this.host.setup.forgive ? " Or give it more room, with max_tokens." : "";
      return new Unreadable(
        withoutKey(error.message) + fix,
        shown.length > QUOTED_BACK ? `…${shown.slice(-QUOTED_BACK)}` : shown,
      );
    }
  }

  private lateness(seconds: number, atOnce: number, { message }: Outage): string {
    const { setup } = this.host;
    const queueing = phrase`It was asked about ${atOnce} games at once. If the server answers one at a time, give ${option("batchSize", 1)}.`;
    return [timeoutMessage(setup, seconds, false), message || (atOnce > 1 && spelled(setup, queueing))]
      .filter(Boolean)
      .join(" ");
  }
}

export function modelAgent(host: AgentHost, agent: number): LoadedAgent {
  const spec = host.setup.agents[agent];
  const client = new ModelClient(spec.program);
  return { askerFor: ({ params = spec.params }) => new ModelAsker(host, client, requestOf(params), spec.template) };
}
