import type { Checked } from "../../analysis/record.js";
import { checkAgent, mostMoves, SLOW_POSITIONS } from "../../bots/check.js";
import { count } from "../../common/numbers.js";
import { describeRules } from "../../engine/rules.js";
import { checkBlock } from "../../report/text/check.js";
import { blockLines } from "../../report/text/print.js";
import { makeLineup } from "../../runner/options.js";
import type { ExecutorSetup } from "../../runner/threads/local-executor.js";
import { LocalExecutor } from "../../runner/threads/local-executor.js";
import type { Values } from "../command.js";
import { command, texts } from "../command.js";
import { AGENT_FORMS, JSON_FLAG, RULES, rulesOf, settingOptions } from "../options.js";
import { whileSolving } from "../progress.js";
import { colorsFor, EXIT, leaveOnInterruption, print, show } from "../terminal.js";

const OPTIONS = {
  bots: texts(`The bots. Each is ${AGENT_FORMS}`),
  agents: texts("The same, as other commands take them"),
  ...RULES,
  ...settingOptions(["moveTimeout", "batchSize", "forgive"]),
  ...JSON_FLAG,
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const job = makeLineup({
    ...args,
    ...(await rulesOf(args)),
    agents: [...args.bots, ...args.agents],
    seed: "check",
  });
  leaveOnInterruption();
  const asks = `up to ${count(mostMoves(job))} moves, or ${SLOW_POSITIONS} of a bot that takes over 10 ms a move`;
  if (!args.json) print(`Rules  ${describeRules(job.rules)}\nAsks   ${asks}\n`);
  const agents: Checked[] = [];
  let executor: LocalExecutor | undefined;
  const start = (alone: ExecutorSetup): LocalExecutor => {
    executor = new LocalExecutor(alone);
    return executor;
  };
  for (const agent of job.agents.keys()) {
    agents.push(
      await whileSolving(
        () => executor?.solving(),
        () => checkAgent(job, agent, start),
      ),
    );
    if (!args.json) print(`\n${blockLines([checkBlock(agents[agent])], colorsFor(process.stdout)).join("\n")}\n`);
  }
  const passed = agents.filter(({ ok }) => ok).length;
  show(args.json, { rules: job.rules, agents }, () =>
    agents.length > 1 ? `\n${passed} of ${agents.length} passed.\n` : "",
  );
  if (passed < agents.length) process.exitCode = EXIT.failed;
}

export const check = command({
  usage: "check [bots..]",
  summary: "Try bots for legality, speed and repeatability",
  options: OPTIONS,
  examples: [
    ["check ./bot.ts", "Before a long run"],
    ["check submissions/*.ts", "A whole class"],
  ],
  run,
});
