/** Answers the Python package until it hangs up. It sets the rules, and then uses us for one kind of work. */

import { batchedGames, resetGames } from "../api/environment.js";
import { InputError, messageFor } from "../common/errors.js";
import { AS_PYTHON } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { actionValues } from "../gym/action-values.js";
import type { BatchedGames } from "../gym/environment.js";
import { actionCount } from "../gym/numbered-actions.js";
import { observationFields } from "../gym/observation.js";
import { Solver } from "../solver/solver.js";
import { rulesNamed } from "../store/named-rules.js";
import { allCards } from "./cards.js";
import type { Message } from "./pipe.js";
import { HungUp, Pipe } from "./pipe.js";

/** Changes with the messages, so that two checkouts of one release cannot misread each other. */
const PROTOCOL = 1;

// biome-ignore lint/suspicious/noExplicitAny: each request has its own fields, which the code that takes them checks
type Request = Message<any>;

class PythonServer {
  private rules!: { rules: Rules; rulesSource?: string };
  private games!: BatchedGames;
  private solver!: Solver;

  constructor(private readonly pipe: Pipe) {}

  step({ bytes }: Request): void {
    this.games.step(bytes);
    this.sendGames();
  }

  async open({ fields: { rules } }: Request): Promise<void> {
    this.rules = typeof rules === "string" ? await rulesNamed(rules) : { rules: getRules(rules) };
    const tables = tablesFor(this.rules.rules);
    this.solver = new Solver(tables);
    this.pipe.send({ rules: tables.rules, fields: observationFields(tables), actions: actionCount(tables) });
  }

  environment({ fields }: Request): void {
    this.games = batchedGames({ ...fields, ...this.rules });
    this.pipe.send({});
  }

  reset({ fields }: Request): void {
    resetGames(this.games, fields);
    this.sendGames();
  }

  actionValues({ fields, bytes }: Request): void {
    this.pipe.send({}, actionValues(this.solver.solution(), bytes, fields.first));
  }

  cardValues(): void {
    const { states, columns } = allCards(this.solver.states());
    const { values } = this.solver.solution();
    this.pipe.send(
      {},
      Float32Array.from(states, (state) => values[state]),
      columns,
    );
  }

  // An environment starts sooner without what these two load.
  async evaluate({ fields }: Request): Promise<void> {
    const { evaluatePolicy } = await import("./runs.js");
    this.pipe.send({ result: await evaluatePolicy(this.pipe, this.solver, { ...fields, ...this.rules }) });
  }

  async exact({ fields }: Request): Promise<void> {
    const { exactOfValues } = await import("./runs.js");
    this.pipe.send({ result: await exactOfValues(this.pipe, { ...fields, ...this.rules }) });
  }

  private sendGames(): void {
    this.pipe.send(undefined, this.games.outcomes, this.games.observations.bytes);
  }
}

async function answerAll(pipe: Pipe): Promise<never> {
  const server = new PythonServer(pipe);
  pipe.send({ release: RELEASE, protocol: PROTOCOL });
  for (;;) {
    const request = pipe.receive<{ call?: keyof PythonServer }>();
    try {
      const pending = server[request.fields.call ?? "step"](request);
      if (pending) await pending;
    } catch (error) {
      if (error instanceof HungUp) throw error;
      pipe.send({ error: messageFor(error, AS_PYTHON), badInput: error instanceof InputError });
    }
  }
}

export const servePython = (): Promise<void> =>
  answerAll(new Pipe()).catch((error) => (error instanceof HungUp ? undefined : Promise.reject(error)));
