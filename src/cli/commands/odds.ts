import { oddsOf } from "../../analysis/odds.js";
import { commandLine } from "../../common/command-line.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { rulesFlag } from "../../job/commands.js";
import { parseAnyCard } from "../../notation/cards.js";
import { oddsFiles, oddsReport } from "../../report/odds.js";
import { paced } from "../../runner/paced.js";
import { inFolder } from "../../store/folder.js";
import { withThreadedSolver } from "../../tables/threaded-solver.js";
import type { Values } from "../command.js";
import { command, text, whole } from "../command.js";
import { FORMATS, OUTPUT, RULES, rulesOf, THREADS } from "../options.js";
import { aimOf, CARD, cardOf, OPPONENTS, requireTotal, SHORT_CARD } from "../position.js";
import { withProgress } from "../progress.js";
import { showSaved } from "../results.js";

const OPTIONS = {
  ...CARD,
  ...SHORT_CARD,
  upTo: whole("The highest score to solve for", "one reached in 1 game of 100"),
  ...OPPONENTS,
  ...RULES,
  ...THREADS,
  ...OUTPUT,
  out: text("The folder for the result files", "a new one in results/, or none with --opponent"),
  ...FORMATS,
};

function commandOf(
  { card, open, upper, total, yahtzeeScored, upTo, opponents, endgame }: Values<typeof OPTIONS>,
  rulesSource: string,
): string {
  const typed = { card, open: open.length > 0 && open, upper, total, "yahtzee-scored": yahtzeeScored };
  return commandLine("odds", {
    ...typed,
    "up-to": upTo,
    opponent: opponents.length > 0 && opponents,
    endgame,
    ...rulesFlag({ rulesSource }),
  });
}

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { rules, rulesSource } = await rulesOf(args);
  const card = cardOf(args, tablesFor(rules), parseAnyCard);
  const [aim, turn] = aimOf(args, card);
  requireTotal(args, aim.kind === "win" ? "--opponent" : "The chance of a final score");
  // One chance needs no folder unless it is asked for.
  const options = { ...args, alwaysSave: aim.kind !== "win" };
  const { record, saved } = await withProgress((pacing) =>
    inFolder(options, { kind: "odds", agents: [], rules }, async () => {
      const found = await withThreadedSolver(card.tables, args.threads, (solver) =>
        paced(oddsOf(solver, aim, turn, args.upTo, commandOf(args, rulesSource)), pacing),
      );
      return { record: found, saving: () => ({ files: oddsFiles(found) }) };
    }),
  );
  showSaved(args, record as object, saved, oddsReport(record));
}

export const odds = command({
  usage: "odds",
  summary: "Work out the chance of each score, or of winning",
  options: OPTIONS,
  examples: [
    ["odds --open sixes,ls,y,c --upper 48 --total 130", "Late in a game"],
    ["odds --open y,c --upper 48 --total 190 --opponent 215", "Against a final score"],
    ["odds --up-to 500", "From an empty card, which takes the longest"],
  ],
  run,
});
