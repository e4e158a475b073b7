import { expect, test } from "vitest";
import { bench, exact, match } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { example, sandbox } from "../support/cli";

const PARS = example("par-value.ts");
const SMALL = { extends: "basic", boxes: ["ones", "sixes", "chance"], upperBonus: 10, upperThreshold: 20 };

test("a value bot that restates heuristic plays its games, on the fast path and move by move", async () => {
  const box = sandbox({ "bot.mjs": moduleBot() });
  await bench({ agents: [PARS, "heuristic"], games: 3000, seed: 7, threads: 2, perGame: true, out: box.path("o") });
  const rows = (name) => box.csv("o/games.csv").flatMap(({ agent, ...row }) => (agent === name ? [row] : []));
  expect([rows("par-value").length, rows("par-value")]).toEqual([3000, rows("heuristic")]);
  const against = async (agent) =>
    (await match({ agents: [`a=${agent}`, box.path("bot.mjs")], games: 40, seed: 7, threads: 1 })).pairs;
  expect(await against(PARS)).toEqual(await against("heuristic"));
});

test("it is asked once about each state, whatever the threads, and exact takes it", async () => {
  const box = sandbox({
    "bot.mjs": `import { appendFileSync } from "node:fs";
      export function value(card, { rules, params }) {
        appendFileSync(new URL("asked", import.meta.url), JSON.stringify([card.open.join(" "), card.upperNeeded, card.yahtzeeScored]) + "\\n");
        return card.open.length * params.par + rules.yahtzeeBonus;
      }`,
  });
  const options = { agents: [box.path("bot.mjs:par=5")], rules: SMALL };
  const [played] = (await bench({ ...options, games: 50_000, seed: 1, threads: 3 })).agents;
  const asked = box.read("asked").trim().split("\n");
  // With ones filled, sixes must bring 15 to 20; with sixes filled, only 18 leaves the bonus to the ones.
  const needs = { "ones sixes": [20], sixes: [15, 16, 17, 18, 19, 20], ones: [0, 2], "": [0] };
  const states = Object.entries(needs).flatMap(([upper, all]) =>
    [upper, `${upper} chance`.trim()].flatMap((open) =>
      open ? all.map((needed) => JSON.stringify([open, needed, false])) : [],
    ),
  );
  expect(asked.toSorted()).toEqual(states.toSorted());
  const [{ mean }] = (await exact(options)).agents;
  expect(Math.abs(mean - played.mean)).toBeLessThan(played.ci95[1] - played.ci95[0]);
});

async function expectFailure(kind, fault, message) {
  const source = `export function value({ open, upperNeeded }) { if (open.join() === "ones" && upperNeeded === 2) { ${fault} } return 0; }`;
  const agents = [sandbox({ "bot.mjs": source }).path("bot.mjs"), "greedy"];
  const [{ failure }, other] = (await bench({ agents, rules: SMALL, games: 5000, threads: 2, moveTimeout: 1 })).agents;
  const valueCard = { open: ["ones"], upperNeeded: 2, yahtzeeScored: false };
  expect([failure, other.mean > 0]).toMatchObject([{ kind, message: expect.stringMatching(message), valueCard }, true]);
}

test.each([
  ["throws", 'throw new Error("no idea");', /no idea/],
  ["malformed-reply", "return NaN;", /finite number, not NaN/],
  ["malformed-reply", "return Promise.resolve(1);", /not a Promise/],
])("it fails as %s, with the card named, on: %s", expectFailure);

test("so it does when it hangs", { tags: ["slow"] }, () => expectFailure("timeout", "for (;;);", /within 1 s/));

test("exact reports a value bot's failure, and refuses a bot that decides", async () => {
  const box = sandbox({ "bad.mjs": "export const value = () => {};", "bot.mjs": moduleBot() });
  const { code, stdout, stderr } = await box.run("exact --agent bad.mjs greedy --rules yacht");
  expect([code, stdout, stderr]).toEqual([
    1,
    expect.stringMatching(/greedy +\d/),
    expect.stringMatching(/not undefined.*Card +open: ones/s),
  ]);
  await expect(exact({ agents: [box.path("bot.mjs")] })).rejects.toThrow(/unless it is a value bot/);
});

test("init --value writes a typed bot that passes check, beats greedy and plays people", {
  tags: ["slow"],
}, async () => {
  const box = sandbox();
  await box.run("init --value");
  expect(await box.typeCheck(".")).toMatchObject({
    code: 0,
    stdout: "",
  });
  expect((await box.json("check bot.ts")).agents).toMatchObject([{ ok: true, repeats: true }]);
  expect((await box.json("exact --agent bot.ts")).agents[0].mean).toBeGreaterThan(230);
  expect((await box.run("play --bot bot.ts", { input: "f\nc\n" })).stdout).toMatch(/bot scores \d+/);
});
