import { expandAgents } from "../../bots/spec.js";
import { InputError } from "../../common/errors.js";
import type { Progress } from "../../common/steps.js";
import { MOST_GAMES } from "../../engine/deal.js";
import { MOST_SEATS } from "../../engine/seating.js";
import { builtInOf } from "../../job/declared.js";
import { failureLines } from "../../report/failure.js";
import { replayText } from "../../report/text/replay.js";
import { makeLineup } from "../../runner/options.js";
import { replayGame } from "../../runner/replay.js";
import { LocalExecutor } from "../../runner/threads/local-executor.js";
import type { Values } from "../command.js";
import { command, needed, requiredCount, text, texts, whole } from "../command.js";
import { AGENT_FORMS, JSON_FLAG, RULES, rulesOf, settingOptions } from "../options.js";
import { whileSolving } from "../progress.js";
import { colorsFor, EXIT, leaveOnInterruption, note, print, show } from "../terminal.js";

const OPTIONS = {
  agent: needed(text(`The agent: ${AGENT_FORMS}`)),
  seed: needed(text("The run's seed")),
  game: needed(whole("The game's number")),
  against: texts("The other agents of a match, in the order of their seats"),
  seat: whole("The seat of --agent in a match", "1"),
  ...RULES,
  ...settingOptions(["moveTimeout", "forgive"]),
  ...JSON_FLAG,
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { agent, against, seed } = args;
  if (agent === undefined || seed === undefined)
    throw new InputError("Give the --agent, --seed and --game of the run to replay.");
  if (args.seat !== undefined && against.length === 0)
    throw new InputError("--seat needs --against, with the other agent of the match.");
  const game = requiredCount(args.game, "game", 1, MOST_GAMES);
  const seat = requiredCount(args.seat ?? 1, "seat", 1, against.length + 1);
  const agents = [agent, ...against];
  if (agents.length > MOST_SEATS) throw new InputError(`A table seats up to ${MOST_SEATS}. Name fewer with --against.`);
  if (expandAgents(agents).length > agents.length)
    throw new InputError("replay takes one bot file, not a folder or a pattern.");
  const job = makeLineup({
    ...(await rulesOf(args)),
    agents,
    seed,
    moveTimeout: args.moveTimeout,
    forgive: args.forgive,
  });
  leaveOnInterruption();
  const executor = new LocalExecutor(job);
  let racing: number | undefined;
  const onProgress = ({ done }: Progress): void => {
    racing = done;
  };
  const replayed = await whileSolving(
    () => executor.solving() ?? racing,
    () => replayGame(executor, game, seat, { onProgress }),
  );
  show(args.json, replayed, (colors) => replayText(replayed, colors));
  if (!args.json && job.agents.some((spec) => builtInOf(spec)?.playsFor === "target"))
    print("\nLosses count against the highest mean, which play for a target gives up.\n");
  if (!replayed.failure) return;
  note(`\n${failureLines(replayed.failure.agent, replayed.failure, colorsFor(process.stderr)).join("\n")}`);
  process.exitCode = EXIT.failed;
}

export const replay = command({
  usage: "replay",
  summary: "Show one game of a run, move by move",
  options: OPTIONS,
  examples: [
    ["replay --agent greedy --seed 7 --game 12", "Each move, and what it lost"],
    ["replay --agent tactical --against optimal --seat 2 --seed 7 --game 3", "A game of a match"],
  ],
  run,
});
