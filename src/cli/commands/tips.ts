import { tipsReport } from "../../tips/report/report.js";
import { MOST_TIPS, TipsRun } from "../../tips/run.js";
import { command, grouped, texts, type Values, whole } from "../command.js";
import { AGENT_FORMS, FORMATS, OUTPUT, RULES, rulesOf, SEED, settingOptions, THREADS } from "../options.js";
import { ProgressBar } from "../progress.js";
import { showFailure, showSaved } from "../results.js";
import { leaveOnInterruption } from "../terminal.js";

const OPTIONS = {
  agents: texts(`The agent to improve: ${AGENT_FORMS}`, "none, for a whole strategy"),
  count: whole(`How many tips to find, up to ${MOST_TIPS}`, "5, or 6 on what to keep with no agent"),
  games: whole("Games in which each tip is tested. The search grows with it", "10,000, or 2,000 for a process bot"),
  ...SEED,
  ...RULES,
  ...grouped("Results", { ...OUTPUT, ...FORMATS }),
  ...grouped("Limits", { ...THREADS, ...settingOptions(["moveTimeout", "batchSize"]) }),
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  leaveOnInterruption();
  const tipsRun = new TipsRun({ ...args, ...(await rulesOf(args)) });
  const progress = new ProgressBar();
  await progress.start(() => tipsRun.progress);
  const { record, saved } = await tipsRun.finish().finally(progress.stop);
  showSaved(args, record, saved, tipsReport(record));
  if (record.failure) showFailure(String(record.start.name), record.failure);
}

export const tips = command({
  usage: "tips",
  summary: "Find plain rules that surely gain points",
  options: OPTIONS,
  examples: [
    ["tips --agent ./bot.ts", "Five tips for your bot, and their code"],
    ["tips", "A cheat sheet for a person"],
  ],
  run,
});
