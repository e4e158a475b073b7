/** The opponents that Python names: built-in agents by their text, and its own policies by null. */

import { parseAgents } from "../bots/spec.js";
import { InputError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { agentDraws } from "../engine/deal.js";
import type { Rules } from "../engine/rules.js";
import { MOST_SEATS } from "../engine/seating.js";
import type { Opponent } from "../gym/rivals.js";
import { builtInOf } from "../job/declared.js";
import type { AgentSpec } from "../job/job.js";
import { type Aim, movesFor, type Turn } from "../solver/aims/aim.js";
import type { Solver } from "../solver/solver.js";
import type { Pipe } from "./pipe.js";

/** By opponent: its spec, or null for a policy. */
export function opponentSpecs(typed: readonly (string | null)[], rules: Rules): (AgentSpec | null)[] {
  if (typed.length < 1 || typed.length >= MOST_SEATS)
    throw new InputError(`Give 1 to ${MOST_SEATS - 1} opponents, such as opponents=["optimal"]; not ${typed.length}.`);
  return typed.map((text) => {
    const spec = text === null ? null : parseAgents([text], rules)[0];
    if (!spec || spec.kind === "built-in") return spec;
    throw new InputError(
      `An opponent is a built-in agent or a function, not ${quote(text)}. For a bot file, use the match command.`,
    );
  });
}

/** Asks one of Python's policies for its actions. Python answers with fields only if the policy has raised an exception. */
export function askPython(pipe: Pipe, policy: number, columns: ArrayBufferView[]): Int32Array {
  pipe.send({ policy }, ...columns);
  const { fields, bytes } = pipe.receive<{ failed?: boolean }>();
  if (fields.failed) throw new InputError("A policy raised an exception.");
  return new Int32Array(bytes.slice().buffer);
}

function builtInOpponent(solver: Solver, spec: AgentSpec): Opponent {
  const { tables } = solver;
  const { strategy, direct, aimIn } = builtInOf(spec) ?? {};
  const own = strategy?.(tables.rules, spec.params, false);
  if (own) {
    const policy = solver.policy(own);
    return {
      plan:
        ({ sheet, upperTotal }) =>
        (roll, rollsLeft) =>
          policy.move(sheet, upperTotal, roll, rollsLeft),
    };
  }
  if (direct) {
    return {
      plan({ sheet, game }) {
        // Each turn has draws of its own, so a copy of the environment needs no memory of them.
        const { seed, number, seat, turns } = game();
        const move = direct(agentDraws(`${seed}:${turns}`, number, seat));
        return (roll, rollsLeft) => move({ tables, sheet, roll, rollsLeft });
      },
    };
  }
  const aimOf = aimIn?.(solver, spec.params) as (turn: Turn) => Aim;
  return {
    plan(rival) {
      const turn = rival.turn();
      return movesFor(solver, aimOf(turn), turn, solver.planner);
    },
  };
}

export const opponentsFor = (pipe: Pipe, solver: Solver, typed: readonly (string | null)[]): Opponent[] =>
  opponentSpecs(typed, solver.tables.rules).map((spec, at) =>
    spec ? builtInOpponent(solver, spec) : { ask: (columns) => askPython(pipe, at, columns) },
  );
