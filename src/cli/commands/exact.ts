import { type Args, type Command, JSON_FLAG, OUTPUT, RULES, texts, textsOf } from "../options.js";
import { rulesOf } from "../rules-option.js";
import { leaveOnInterruption } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const [{ makeJob }, { exactResult, strategiesOf }, { announce, openFolder }, { Progress }] = await Promise.all([
    import("../../runner/job.js"),
    import("../../runner/results/exact.js"),
    import("../results.js"),
    import("../progress.js"),
  ]);
  const job = await makeJob("bench", { ...rulesOf(args), agents: textsOf(args, "agent") });
  // An agent with no exact figures is refused before a folder is made for it.
  strategiesOf(job);
  const folder = await openFolder(args, "exact", job);
  leaveOnInterruption();
  let done = 0;
  const progress = await new Progress(() => ({ label: "Working out", done })).start();
  const result = await exactResult(job, (share) => {
    done = share;
  }).finally(() => progress.stop());
  await announce(args, result, 0, folder, await folder.save(result, []));
}

export const exact: Command = {
  usage: "exact",
  summary: "Work out a built-in agent's distribution, with no sampling",
  options: { agent: texts("Built-in agents that decide from their card alone"), ...RULES, ...OUTPUT, ...JSON_FLAG },
  examples: [
    ["exact --agent optimal", "The best possible mean, and the chance of every score"],
    ["exact --agent heuristic heuristic:chance=20", "What one parameter is worth"],
  ],
  run,
};
