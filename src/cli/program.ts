import yargs from "yargs";
import { InputError, messageOf, RunError } from "../common/errors.js";
import { RELEASE } from "../common/release.js";
import { unknownName } from "../common/suggest.js";
import { printable } from "../common/text.js";
import { type Command, checkFlags } from "./options.js";
import { EXIT, survivePipes } from "./terminal.js";

/** Only the command that is named is loaded, so that none pays for another's imports. */
const LOADERS: Record<string, () => Promise<Record<string, Command>>> = {
  bench: () => import("./commands/bench.js"),
  match: () => import("./commands/match.js"),
  play: () => import("./commands/play.js"),
  review: () => import("./commands/review.js"),
  web: () => import("./commands/web.js"),
  tune: () => import("./commands/tune.js"),
  compare: () => import("./commands/compare.js"),
  exact: () => import("./commands/exact.js"),
  advise: () => import("./commands/advise.js"),
  odds: () => import("./commands/odds.js"),
  score: () => import("./commands/score.js"),
  replay: () => import("./commands/replay.js"),
  init: () => import("./commands/init.js"),
  check: () => import("./commands/check.js"),
  list: () => import("./commands/list.js"),
  worker: () => import("./commands/worker.js"),
};
const COMMANDS = Object.keys(LOADERS);
const load = async (name: string): Promise<Command> => (await LOADERS[name]())[name];

/** Every value stays text, and each command reads its own. yargs would take `abc` for NaN, and `007` for 7. */
const PARSING = {
  "parse-numbers": false,
  "parse-positional-numbers": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "boolean-negation": false,
};

async function parse(args: string[]): Promise<void> {
  const chosen = COMMANDS.find((name) => name === args[0]);
  if (!chosen && /^(?!-|help$)/.test(args[0] ?? "-")) throw unknownName("command", args[0], COMMANDS);
  const commands = await Promise.all((chosen ? [chosen] : COMMANDS).map(load));
  if (chosen) checkFlags(args, commands[0]);
  const help = `yahtzee-sim ${chosen ? `${chosen} ` : ""}--help`;
  // yargs lays out the help of any command but its default one before running it, which takes longer than many runs.
  const running = chosen !== undefined && !args.some((arg) => /^(--help|-\w*h\w*|help)$/.test(arg));
  const program = yargs(running ? args.slice(1) : args.length > 0 ? args : ["--help"])
    .scriptName("yahtzee-sim")
    .usage("A Yahtzee strategy lab: measure bots, solve the game, or play it.\n\n$0 <command> [options]")
    .parserConfiguration(PARSING)
    .locale("en")
    .version(RELEASE)
    .alias("help", "h")
    .demandCommand(running ? 0 : 1, "Name a command")
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? new InputError(`${message}. See ${help}.`) : error;
    });
  for (const { usage, summary, positionals = {}, options, examples, epilogue, run } of commands) {
    const builder = (command: typeof program): unknown => {
      for (const [name, positional] of Object.entries(positionals))
        command.positional(name, { type: "string", ...positional });
      const shown = examples.map(([line, meaning]) => `  # ${meaning}\n  yahtzee-sim ${line}`);
      return command
        .options(options)
        .epilogue([`Examples:\n${shown.join("\n")}`, epilogue].filter(Boolean).join("\n\n"));
    };
    program.command(running ? usage.replace(/^\w+/, () => "$0") : usage, summary, builder, (argv) => run(argv));
  }
  await program.parseAsync();
}

function explain(error: unknown): void {
  const expected = error instanceof InputError || error instanceof RunError;
  const message = expected ? error.message : `Unexpected error: ${messageOf(error)}`;
  // A mistyped command may repeat a URL with a password in any place. Our own commands have only the user's name.
  const shown = error instanceof RunError ? message : message.replace(/(\/\/)\S*@/g, "$1");
  process.stderr.write(`yahtzee-sim: ${printable(shown)}\n`);
  process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

export async function runProgram(args: string[]): Promise<void> {
  // This is for the Python package alone, and so has no options and no help.
  if (args[0] === "serve-python") return (await import("../python/serve.js")).servePython().catch(explain);
  survivePipes();
  await parse(args).catch(explain);
}
