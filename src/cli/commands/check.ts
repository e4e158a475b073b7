import type { Checked } from "../../analysis/record.js";
import { checkAgent } from "../../bots/check.js";
import { describeRules } from "../../engine/rules.js";
import { checkLines } from "../../report/text/check.js";
import { makeLineup } from "../../runner/options.js";
import { Pools } from "../../runner/threads/pools.js";
import {
  AGENT_FORMS,
  type Args,
  BATCH_SIZE,
  type Command,
  countOf,
  JSON_FLAG,
  MOVE_TIMEOUT,
  numberOf,
  RULES,
  textsOf,
} from "../options.js";
import { whileSolving } from "../progress.js";
import { rulesOf } from "../rules-option.js";
import { colorsFor, EXIT, leaveOnInterruption, print, show } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const job = await makeLineup({
    ...(await rulesOf(args)),
    agents: textsOf(args, "agents"),
    seed: "check",
    moveTimeout: numberOf(args, "move-timeout"),
    batchSize: countOf(args, "batch-size"),
  });
  leaveOnInterruption();
  if (!args.json) print(`Rules  ${describeRules(job.rules)}\n`);
  const agents: Checked[] = [];
  let pool: Pools | undefined;
  const start = (alone: Pools["setup"]): Pools => {
    pool = new Pools(alone);
    return pool;
  };
  for (const agent of job.agents.keys()) {
    agents.push(
      await whileSolving(
        () => pool?.solving(),
        () => checkAgent(job, agent, start),
      ),
    );
    if (!args.json) print(`\n${checkLines(agents[agent], colorsFor(process.stdout)).join("\n")}\n`);
  }
  const passed = agents.filter(({ ok }) => ok).length;
  show(args.json, { rules: job.rules, agents }, () =>
    agents.length > 1 ? `\n${passed} of ${agents.length} passed.\n` : "",
  );
  if (passed < agents.length) process.exitCode = EXIT.failed;
}

export const check: Command = {
  usage: "check <agents..>",
  summary: "Try bots for legality, speed and repeatability",
  positionals: { agents: { describe: AGENT_FORMS } },
  options: { ...RULES, ...MOVE_TIMEOUT, ...BATCH_SIZE, ...JSON_FLAG },
  examples: [
    ["check ./bot.ts", "Before a long run"],
    ["check submissions/*.ts", "A whole class"],
  ],
  run,
};
