import assert from "node:assert/strict";
import { describe, expect, test } from "vitest";
import { BUILT_IN } from "../../build/agents/built-in.js";
import { setupsFor } from "../../build/agents/setup.js";
import { solverFor } from "../../build/api/solvers.js";
import { edgeCases } from "../../build/bots/edge-cases.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { getRules, playGame } from "../../dist/index.js";
import { cardTotal, plainChoices, RULE_SETS } from "../support/plain-rules.js";

/** With Node's assertions, since `expect` would take most of the time of these many moves. */
function expectLegal(rules, { card, dice, rollsLeft, choices }, action) {
  assert.deepEqual(choices, plainChoices(rules, card, dice));
  if ("score" in action) return assert(choices.some(({ category }) => category === action.score));
  const times = (faces, face) => faces.filter((each) => each === face).length;
  assert(rollsLeft > 0);
  assert(action.keep.every((face) => times(action.keep, face) <= times(dice, face)));
}

/** A low target is quick to solve, and is in doubt for the first turns. */
const creator = (agent, rules) => (setup) =>
  BUILT_IN[agent].create(solverFor(rules), { ...setup, params: agent === "target" ? { score: 20 } : {} });

describe.each(RULE_SETS)("under %s", (name) => {
  const rules = getRules(name);

  describe.each(Object.keys(BUILT_IN))("%s", (agent) => {
    const create = creator(agent, rules);
    const checked = (setup) => {
      const inner = create(setup);
      return {
        decide(view) {
          const before = JSON.stringify(view);
          const action = inner.decide(view);
          assert.equal(JSON.stringify(view), before);
          expectLegal(rules, view, action);
          return action;
        },
      };
    };

    test("plays whole games legally and repeatably, with totals that add up", async () => {
      for (let game = 1; game <= 4; game++) {
        const [standing] = await playGame(checked, { rules, seed: "conform", game });
        expect(standing.open).toEqual([]);
        expect(standing.total).toBe(cardTotal(rules, standing.card) + standing.yahtzeeBonus);
        expect(await playGame(create, { rules, seed: "conform", game })).toEqual([standing]);
      }
    });

    test("moves legally with Jokers, last boxes and an opponent", () => {
      for (const game of edgeCases(tablesFor(rules), 1))
        checked(setupsFor(solverFor(rules), {})(() => 0.3)).decide(game.view());
    });
  });
});
