import yargs, { type Argv } from "yargs";
import { badInput, InputError, messageFor, messageOf, RunError } from "../common/errors.js";
import { AS_FLAG, flagName, option } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import { suggestion, unknownName } from "../common/suggest.js";
import { printable } from "../common/text.js";
import type { Command, Declarations, Values } from "./command.js";
import { EXIT, print, survivePipes } from "./terminal.js";

/** Only the command that is named is loaded, so that none pays for another's imports. */
const LOADERS: Record<string, () => Promise<Record<string, Command>>> = {
  bench: () => import("./commands/bench.js"),
  match: () => import("./commands/match.js"),
  play: () => import("./commands/play.js"),
  review: () => import("./commands/review.js"),
  practice: () => import("./commands/practice.js"),
  web: () => import("./commands/web.js"),
  tips: () => import("./commands/tips.js"),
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

const isPositional = ({ usage }: Command, name: string): boolean => new RegExp(`[<[]${name}\\b`).test(usage);

const keyOf = (declared: Command, name: string): string => (isPositional(declared, name) ? name : flagName(name));

/** Gives yargs the options. Only the help marks those that are needed, since each command has a better message for them. */
function declare(parser: Argv, declared: Command, forHelp: boolean): Argv {
  for (const [name, { settings }] of Object.entries(declared.options)) {
    if (isPositional(declared, name))
      parser.positional(name, {
        type: forHelp && settings.number ? "number" : "string",
        describe: settings.describe,
        defaultDescription: settings.defaultDescription,
        // Otherwise the help gives a list the default [].
        default: undefined,
      });
    // Naming the usual group lists it in its place, and not last.
    else
      parser.option(flagName(name), { group: "Options:", ...settings, demandOption: forHelp && settings.demandOption });
  }
  return parser;
}

/** yargs would refuse an unknown option too, but without naming the one that was meant. */
function suggestOption(declared: Command, found: object, help: string): void {
  const keys = [...Object.keys(declared.options).map((name) => keyOf(declared, name)), "help", "version"];
  const flags = keys.filter((key) => !isPositional(declared, key)).map((key) => `--${key}`);
  const unknown = Object.keys(found).find((key) => key.length > 1 && key !== "$0" && !keys.includes(key));
  if (unknown === undefined) return;
  throw new InputError(`Unknown option --${unknown}. ${suggestion(`--${unknown}`, flags)}See ${help}.`);
}

const valuesOf = (declared: Command, found: Record<string, unknown>): Values<Declarations> =>
  Object.fromEntries(
    Object.entries(declared.options).map(([name, { read }]) => [
      name,
      read(found[keyOf(declared, name)], `--${flagName(name)}`),
    ]),
  );

function parserFor(help: string): Argv {
  return yargs()
    .scriptName("yahtzee-sim")
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "camel-case-expansion": false,
      "dot-notation": false,
      "boolean-negation": false,
    })
    .locale("en")

    .version(RELEASE)
    .alias("help", "h")
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      const hint = message?.startsWith("Not enough non-option") ? ". Put the words that follow no option first" : "";
      throw message ? new InputError(`${message}${hint}. See ${help}.`) : error;
    });
}

/** yargs lays out the help of any command but its default one before running it, which takes longer than many runs. */
async function run(declared: Command, args: string[], help: string): Promise<void> {
  const switches = Object.keys(declared.options).filter((name) => declared.options[name].settings.type === "boolean");
  // yargs would silently take `--json=yes` for false.
  const valued = switches.find((name) => args.some((arg) => arg.startsWith(`--${flagName(name)}=`)));
  if (valued) throw badInput`${option(valued)} takes no value. Give it alone, or leave it out.`;
  const usage = declared.usage.replace(/^\w+/, () => "$0");
  await parserFor(help)
    .middleware((found) => suggestOption(declared, found, help), true)
    .command(
      usage,
      false,
      (parser) => declare(parser, declared, false),
      (found) => declared.run(valuesOf(declared, found)),
    )
    .parseAsync(args);
}

const FIRST_EXAMPLES: Command["examples"] = [
  ["bench --agent greedy --games 1e6", "Measure a strategy over a million games"],
  ["play 2", "Play a game"],
  ["bench --help", "See the options of a command"],
];

/** The examples are printed apart from yargs's text, which would wrap them so that they could not be pasted. */
async function showHelp(chosen: Command | undefined, args: string[], help: string): Promise<void> {
  const parser = parserFor(help)
    .usage("A Yahtzee strategy lab: measure bots, solve the game, or play it.\n\n$0 <command> [options]")
    .demandCommand(1, "Name a command");
  for (const each of chosen ? [chosen] : await Promise.all(COMMANDS.map(load)))
    parser.command(each.usage, each.summary, (inner) => declare(inner, each, true));
  let text = "";
  await parser.parseAsync(args, {}, (_error, _found, output) => {
    text = output;
  });
  const examples = (chosen?.examples ?? FIRST_EXAMPLES).map(
    ([line, meaning]) => `  # ${meaning}\n  yahtzee-sim ${line}`,
  );
  const more = text === RELEASE ? [] : [`Examples:\n${examples.join("\n")}`, chosen?.epilogue ?? []].flat();
  print(`${[text, ...more].join("\n\n")}\n`);
}

async function parse(args: string[]): Promise<void> {
  if (args.join() === "--version") return print(`${RELEASE}\n`);
  const name = COMMANDS.find((each) => each === args[0]);
  if (!name && /^(?!-|help$)/.test(args[0] ?? "-")) throw unknownName("command", args[0], COMMANDS);
  const chosen = name === undefined ? undefined : await load(name);
  const help = `yahtzee-sim ${name ? `${name} ` : ""}--help`;
  if (chosen && !args.some((arg) => /^(--help|-h)$/.test(arg)) && args[1] !== "help")
    return run(chosen, args.slice(1), help);
  return showHelp(chosen, args.length > 0 ? args : ["--help"], help);
}

function explain(error: unknown): void {
  const expected = error instanceof InputError || error instanceof RunError;
  const message = expected ? messageFor(error, AS_FLAG) : `Unexpected error: ${messageOf(error)}`;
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
