import type { Flags } from "../../common/command-line.js";
import { commandLine } from "../../common/command-line.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { rulesFlag } from "../../job/commands.js";
import { parseAnyCard } from "../../notation/cards.js";
import { oddsText } from "../../report/odds.js";
import type { ExactProgress } from "../../runner/exact-run.js";
import { runOdds } from "../../runner/odds-run.js";
import { type Args, CARD, type Command, countOf, folderOptions, JSON_FLAG, OUTPUT, RULES, text } from "../options.js";
import { cardOf, requireTotal, SHORT_CARD } from "../position.js";
import { exactReading, Progress } from "../progress.js";
import { showSaved } from "../results.js";
import { rulesOf } from "../rules-option.js";
import { leaveOnInterruption } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const { rules, rulesSource } = await rulesOf(args);
  const card = cardOf(args, tablesFor(rules), parseAnyCard);
  requireTotal(args, "The chance of a final score");
  const upTo = countOf(args, "up-to");
  const typed = Object.fromEntries(
    ["card", ...Object.keys(SHORT_CARD)].map((name) => [name, args[name] as Flags[string]]),
  );
  const command = commandLine("odds", { ...typed, "up-to": upTo, ...rulesFlag({ rulesSource }) });
  const [progress, work]: [Progress, ExactProgress] = [new Progress(), { done: 0 }];
  leaveOnInterruption();
  await progress.start(() => exactReading(work));
  const request = { card, upTo, threads: countOf(args, "threads"), command, ...folderOptions(args) };
  const { odds, saved } = await runOdds(request, work).finally(() => progress.stop());
  showSaved(Boolean(args.json), odds as object, saved, (colors) => oddsText(odds, colors));
}

export const odds: Command = {
  usage: "odds",
  summary: "Work out the best chance of every final score",
  options: {
    ...CARD,
    ...SHORT_CARD,
    total: text("With --open: all points so far"),
    "up-to": text("The highest score to solve for (until it is as rare as 1 in 100)"),
    ...RULES,
    threads: text("Threads to solve on (all cores)"),
    ...OUTPUT,
    ...JSON_FLAG,
  },
  examples: [
    ["odds --open sixes,ls,y,c --upper 48 --total 130", "Late in a game"],
    ["odds --up-to 500", "From an empty card, which is the longest to solve"],
  ],
  run,
};
