import { rivalryOf } from "../../analysis/odds.js";
import { InputError } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import { rivalryText } from "../../report/format.js";
import { adviceText } from "../../report/text/position.js";
import { paced } from "../../runner/paced.js";
import { adviceFor, preparingAdvice } from "../../solver/advise.js";
import type { Aim, Turn } from "../../solver/aims/aim.js";
import { withThreadedSolver } from "../../tables/threaded-solver.js";
import type { Situation } from "../../words/prompt.js";
import { PROMPT_VERSION } from "../../words/version.js";
import type { Values } from "../command.js";
import { command, needed, requiredCount, whole } from "../command.js";
import { JSON_FLAG, RULES, THREADS } from "../options.js";
import { aimOf, CARD, DICE_GIVEN, lacksTotal, OPPONENTS, positionOf, requireTotal, SHORT_CARD } from "../position.js";
import { withProgress } from "../progress.js";
import { show } from "../terminal.js";

/** With the lines around them, these fit a screen of 24 rows. */
const MOVES_SHOWN = 10;

const OPTIONS = {
  ...DICE_GIVEN,
  rollsLeft: needed(whole("2 after the first roll, 1 after the second, 0 after the last")),
  ...CARD,
  ...SHORT_CARD,
  target: whole("Play for the best chance of this score or more"),
  ...OPPONENTS,
  top: whole("How many moves to show. --json has them all", String(MOVES_SHOWN)),
  prompt: {
    settings: {
      string: true,
      describe: "Print what the agent llm would be sent, in our words or in this template file",
    },
    read: (given: unknown) => (given === undefined ? undefined : String(given)),
  },
  ...RULES,
  ...THREADS,
  ...JSON_FLAG,
};

/** What the moves are ranked by, for the JSON and in words. */
function aimShown(
  target: number | undefined,
  aim: Aim,
  tables: RuleTables,
  turn: Turn,
): [fields: object, words?: string] {
  if (aim.kind === "mean") return [{}];
  if (aim.kind === "target") return [{ target }, `${target} or more, from ${turn.card.total} so far`];
  const rivalry = rivalryOf(tables, aim, turn);
  return [rivalry, rivalryText(rivalry)];
}

async function showPrompt(args: Values<typeof OPTIONS>, tables: RuleTables, situation: Situation): Promise<void> {
  requireTotal(args, "A prompt");
  if (args.target !== undefined)
    throw new InputError("A model is told to play for points or for the win. Leave out --target.");
  const [{ promptFor }, { readTemplate }] = await Promise.all([
    import("../../words/prompt.js"),
    import("../../bots/llm/source.js"),
  ]);
  const prompt = promptFor(tables, situation, args.prompt ? readTemplate(args.prompt) : undefined);
  show(args.json, { prompt, promptVersion: PROMPT_VERSION }, () => `${printable(prompt)}\n`);
}

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { card, roll, ...position } = await positionOf(args);
  const { tables } = card;
  const rollsLeft = requiredCount(
    args.rollsLeft ?? (tables.rerolls === 0 ? 0 : undefined),
    "rollsLeft",
    0,
    tables.rerolls,
  );
  const top = requiredCount(args.top ?? MOVES_SHOWN, "top", 1, 1000);
  const [aim, turn] = aimOf(args, card);
  if (aim.kind !== "mean") requireTotal(args, aim.kind === "win" ? "--opponent" : "--target");
  if (args.prompt !== undefined)
    return showPrompt(args, tables, { ...turn.card, roll, rollsLeft, opponents: turn.opponents });
  const moves = await withThreadedSolver(tables, args.threads, async (solver) => {
    await withProgress((pacing) => paced(preparingAdvice(solver, aim, turn), pacing));
    return adviceFor(solver, aim, turn, roll, rollsLeft);
  });
  const [fields, words] = aimShown(args.target, aim, tables, turn);
  const document = { ...position, rollsLeft, ...fields, moves };
  show(args.json, document, (colors) =>
    adviceText({ ...document, top, aim: words, toCome: lacksTotal(args) }, card.choices(roll, rollsLeft), colors),
  );
}

export const advise = command({
  usage: "advise <dice..>",
  summary: "Rank every move in a position",
  options: OPTIONS,
  examples: [
    ["advise 13446 --rolls-left 2", "The first roll of a game"],
    ['advise 22255 --rolls-left 1 --card "aces=3, 3k=22"', "Box names as you would say them"],
    ["advise 22255 --rolls-left 1 --open twos,fh,y --upper 55", "Just what is still open"],
    ["advise 13446 --rolls-left 2 --target 250", "For the best chance of a score"],
  ],
  run,
});
