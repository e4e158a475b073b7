import { goalFor } from "../../agents/built-in.js";
import { expandAgents } from "../../bots/spec.js";
import { InputError } from "../../common/errors.js";
import { MOST_GAMES } from "../../engine/deal.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { failureLines } from "../../report/text/failure.js";
import { replayText } from "../../report/text/replay.js";
import { makeLineup } from "../../runner/options.js";
import { replayGame } from "../../runner/replay.js";
import { Pools } from "../../runner/threads/pools.js";
import {
  AGENT_FORMS,
  type Args,
  type Command,
  JSON_FLAG,
  MOVE_TIMEOUT,
  numberOf,
  RULES,
  requiredCount,
  text,
  textOf,
} from "../options.js";
import { whileSolving } from "../progress.js";
import { rulesOf } from "../rules-option.js";
import { colorsFor, EXIT, leaveOnInterruption, note, print, show } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const [agent, against, seed] = ["agent", "against", "seed"].map((name) => textOf(args, name));
  if (agent === undefined || seed === undefined)
    throw new InputError("Give the --agent, --seed and --game of the run to replay.");
  if (args.seat !== undefined && against === undefined)
    throw new InputError("--seat needs --against, with the other agent of the match.");
  const game = requiredCount(args, "game", 1, MOST_GAMES);
  const seat = args.seat === undefined ? 1 : requiredCount(args, "seat", 1, 2);
  const agents = against === undefined ? [agent] : [agent, against];
  if (expandAgents(agents).length > agents.length)
    throw new InputError("replay takes one bot file, not a folder or a pattern.");
  const job = await makeLineup({ ...(await rulesOf(args)), agents, seed, moveTimeout: numberOf(args, "move-timeout") });
  leaveOnInterruption();
  const pool = new Pools(job);
  const replayed = await whileSolving(
    () => pool.solving(),
    () => replayGame(pool, game, seat),
  );
  show(args.json, replayed, (colors) => replayText(replayed, colors));
  if (!args.json && goalFor(tablesFor(job.rules), job.agents))
    print("\nLosses count against the highest mean, which play for a target gives up.\n");
  if (!replayed.failure) return;
  note(`\n${failureLines(replayed.failure.agent, replayed.failure, colorsFor(process.stderr)).join("\n")}`);
  process.exitCode = EXIT.failed;
}

export const replay: Command = {
  usage: "replay",
  summary: "Show one game of a run, move by move",
  options: {
    agent: text(`The agent: ${AGENT_FORMS}`),
    seed: text("The run's seed"),
    game: text("The game's number; in a match, the deal's"),
    against: text("The other agent of a match"),
    seat: text("The seat of --agent in a match (1)"),
    ...RULES,
    ...MOVE_TIMEOUT,
    ...JSON_FLAG,
  },
  examples: [
    ["replay --agent greedy --seed 7 --game 12", "Each move, and what it lost"],
    ["replay --agent tactical --against optimal --seat 2 --seed 7 --game 3", "A game of a match"],
  ],
  run,
};
