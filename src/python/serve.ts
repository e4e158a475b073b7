/** Answers the Python package until it hangs up. It sets the rules, and then uses us for one kind of work. */

import { batchedGames, resetGames } from "../api/environment.js";
import { CardRows, cardsIn } from "../bots/card-rows.js";
import { InputError, messageFor } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { AS_PYTHON, option } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { MOST_BOXES } from "../engine/rules.js";
import { actionValues, positionsIn, turnValues, winValues } from "../gym/action-values.js";
import type { BatchedGames } from "../gym/environment.js";
import { joined, layoutOf } from "../gym/messages.js";
import { startsIn } from "../gym/starts.js";
import { RACE, winning } from "../solver/aims/win.js";
import { PRIVATE } from "../solver/allocator.js";
import { endingsFor } from "../solver/endings.js";
import { Kernel } from "../solver/kernel.js";
import { Solver } from "../solver/solver.js";
import { rulesNamed } from "../store/named-rules.js";
import { TableStore } from "../tables/store.js";
import type { Message } from "./pipe.js";
import { HungUp, Pipe } from "./pipe.js";
import { NextCards } from "./planner.js";

/** Changes with the messages, so that two checkouts of one release cannot misread each other. */
const PROTOCOL = 5;

// biome-ignore lint/suspicious/noExplicitAny: each request has its own fields, which the code that takes them checks
type Request = Message<any>;

class PythonServer {
  private rules!: { rules: Rules; rulesSource?: string };
  private games!: BatchedGames;
  private solver!: Solver;
  private planning: { kernel: Kernel; next: NextCards } | undefined;

  constructor(private readonly pipe: Pipe) {}

  step({ bytes }: Request): void {
    this.games.step(bytes);
    this.sendGames();
  }

  async open({ fields: { rules, opponents } }: Request): Promise<void> {
    this.rules = typeof rules === "string" ? await rulesNamed(rules) : { rules: getRules(rules) };
    const tables = tablesFor(this.rules.rules);
    this.solver = new Solver(tables, {}, { source: new TableStore(tables.rules, { allocator: PRIVATE }) });
    this.pipe.send(layoutOf(tables, opponents));
  }

  layout({ fields }: Request): void {
    this.pipe.send(layoutOf(this.solver.tables, fields.opponents));
  }

  async environment({ fields }: Request): Promise<void> {
    // One game alone starts sooner without the agents.
    const opponents =
      fields.opponents && (await import("./opponents.js")).opponentsFor(this.pipe, this.solver, fields.opponents);
    this.games = batchedGames({ ...fields, ...this.rules }, fields.sameStep, opponents);
    this.pipe.send({});
  }

  reset({ fields, bytes }: Request): void {
    resetGames(this.games, fields, bytes);
    this.sendGames();
  }

  memory(): void {
    const { totals, rows } = this.games.observations;
    this.pipe.send(this.games.memory(), totals, rows);
  }

  restore({ fields, bytes }: Request): void {
    this.games.restore(fields, startsIn(this.games.tables, bytes, this.games.observations.opponents));
    this.pipe.send({});
  }

  actionValues({ fields, bytes }: Request): void {
    const positions = positionsIn(this.solver.states(), bytes, fields.first);
    this.pipe.send({}, actionValues(this.planner().kernel, this.solver.solution(), positions));
  }

  winValues({ fields, bytes }: Request): void {
    const { solver } = this;
    const endgame = wholeNumber(fields.endgame, option("endgame"), 0, MOST_BOXES);
    const positions = startsIn(solver.tables, bytes, fields.opponents, fields.first);
    this.pipe.send({}, winValues(solver, endgame > 0 ? winning(endgame) : RACE, positions));
  }

  async text({ fields, bytes }: Request): Promise<void> {
    const { tables } = this.solver;
    const starts = startsIn(tables, bytes, fields.opponents, fields.first);
    this.pipe.send({ found: (await import("./text.js")).textFor(tables, starts, fields) });
  }

  cardValues(): void {
    const cards = CardRows.inPlay(this.solver.states());
    const { values } = this.solver.solution();
    this.pipe.send(
      {},
      Float32Array.from(cards.states, (state) => values[state]),
      cards.bytes(),
    );
  }

  cards({ bytes }: Request): void {
    const states = this.solver.states();
    const cards = new CardRows(states);
    for (const { sheet, upperTotal } of positionsIn(states, bytes)) cards.add(states.index(sheet, upperTotal), sheet);
    this.pipe.send({}, cards.bytes());
  }

  /** The bytes are `fields.values` values, if it has been told them, and then observations or cards. */
  plan({ fields, bytes }: Request): void {
    const states = this.solver.states();
    const { kernel, next } = this.planner();
    const valuesEnd = (fields.values ?? 0) * Float64Array.BYTES_PER_ELEMENT;
    const positions = fields.from === "cards" ? undefined : positionsIn(states, bytes.subarray(valuesEnd));
    const turns = positions ?? cardsIn(states, bytes.subarray(valuesEnd));
    if (fields.values === undefined) {
      this.pipe.send({}, next.after(turns).bytes());
      return;
    }
    const worth = next.valued(turns, new Float64Array(bytes.slice(0, valuesEnd).buffer));
    this.pipe.send({}, positions ? actionValues(kernel, worth, positions) : turnValues(kernel, worth, turns));
  }

  // An environment starts sooner without what these load.
  async evaluate({ fields }: Request): Promise<void> {
    const { evaluatePolicy } = await import("./runs.js");
    const { result, gamesCsv } = await evaluatePolicy(this.pipe, this.solver, this.runOptions(fields));
    this.pipe.send({ result }, joined(gamesCsv));
  }

  async exact({ fields }: Request): Promise<void> {
    const { exactOfValues } = await import("./runs.js");
    this.pipe.send({ result: await exactOfValues(this.pipe, this.runOptions(fields)) });
  }

  private runOptions(fields: Request["fields"]): Request["fields"] {
    return { ...fields, ...this.rules, caller: "python" };
  }

  private planner(): { kernel: Kernel; next: NextCards } {
    this.planning ??= { kernel: new Kernel(endingsFor(this.rules.rules)), next: new NextCards(this.solver.states()) };
    return this.planning;
  }

  private sendGames(): void {
    const { outcomes, observations, finals, ended } = this.games;
    this.pipe.send(undefined, outcomes, observations.bytes, ...(ended > 0 ? finals.columns(ended) : []));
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
