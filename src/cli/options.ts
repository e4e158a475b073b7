/** The options that commands share. */

import { rulesNamed } from "../store/named-rules.js";
import { decimal, flag, text, whole } from "./command.js";

export const AGENT_FORMS = 'a name such as greedy, a file such as ./bot.ts or ./bot.py, or "exec:COMMAND"';
export const AGENT_EXTRAS =
  "To pass parameters to an agent, write ./bot.ts:risk=2,depth=1.\nTo name it in the results, write mine=./bot.ts.";

export const RULES = { rules: text("A rule set, or a JSON file of house rules", "official") };
export const JSON_FLAG = { json: flag("Print one JSON document") };
export const RANKING_TARGET = { target: whole("Rank by how often a game ends on this score or more") };
export const SEED = { seed: text("Any text. The same seed gives the same dice", "a fresh one") };
export const THREADS = { threads: whole("How many threads to use", "all cores") };
export const MOVE_TIMEOUT = { moveTimeout: decimal("Seconds that a bot may take for a move", "5") };
export const BATCH_SIZE = {
  batchSize: whole(
    "The most games that a process, or a module that returns promises, is asked about at once",
    "256, 4096 if served, 1 for a module",
  ),
};
export const FORGIVE = { forgive: flag("After a bad answer, ask once more and then move at random") };
export const PER_MOVE = { perMove: flag("Also write moves.csv, with each decision, the best move and the loss") };
export const OUTPUT = {
  out: text("The folder for the result files", "a new one in results/"),
  force: flag("Replace an earlier result in --out"),
};

export const rulesOf = ({ rules = "official" }: { rules?: string }): ReturnType<typeof rulesNamed> => rulesNamed(rules);
