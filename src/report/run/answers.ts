/** What the agents said: how a language model's score comes apart, its costliest moves, and any bot's refused answers. */

import type { Excerpt } from "../../analysis/excerpts.js";
import { type Result, ranked, type ScoredAgent } from "../../analysis/record.js";
import { count, sum } from "../../common/numbers.js";
import { type Block, type Blocks, type Fact, note, onPage, position, type Section, section, table } from "../blocks.js";
import { fixed, MISSING, plural, rollsLeftText } from "../format.js";

function lossCells({ review }: ScoredAgent): string[] {
  if (!review) return [];
  const made = review.madeForIt?.pointsPerGame ?? 0;
  return [fixed(review.holds.pointsPerGame + review.boxes.pointsPerGame - made, 1), fixed(made, 1)];
}

function modelRow(agent: ScoredAgent): string[] {
  const { name, tokens, forgiven, distribution } = agent;
  const games = sum(distribution.map((row) => row.games ?? 0));
  const aGame = (all: number | undefined): string => (all === undefined ? MISSING : count(Math.round(all / games)));
  const slips = [forgiven?.badAnswers, forgiven?.cutOff].map((answers) => count(answers ?? 0));
  return [name, ...lossCells(agent), ...slips, aGame(tokens?.input), aGame(tokens?.output)];
}

export function models(result: Result): Section | false {
  const agents = ranked(result).filter(({ promptVersion }) => promptVersion !== undefined);
  if (agents.length === 0) return false;
  const reviewed = Boolean(agents[0].review);
  const headings = [
    "Model",
    ...(reviewed ? ["Own loss", "Made for it"] : []),
    "Refused",
    "Cut off",
    "Tokens in",
    "Out",
  ];
  const losses = "The losses are points a game, by its own moves and by those made at random after two refusals. ";
  const own = agents.filter(({ data }) => data?.length).map(({ name }) => name);
  const prompt = `Prompt version ${agents[0].promptVersion}${own.length > 0 ? `, in a template of its own for ${own.join(", ")}` : ""}.`;
  return section(
    "models",
    "Language models",
    table([headings, ...agents.map(modelRow)], "lr"),
    note(`${reviewed ? losses : ""}Tokens are for a game. ${prompt}`),
    ...agents.map(
      ({ name, forgiven }) =>
        forgiven?.cutOff &&
        note(`${name} was cut off in ${plural(forgiven.cutOff, "answer")}. Give it a higher max_tokens.`),
    ),
  );
}

function excerptBlocks({ game, turn, dice, rollsLeft, reply, reasoning, move, refused, best, loss }: Excerpt): Blocks {
  const verdict = refused
    ? `Refused: ${refused}`
    : `It chose to ${move}, and to ${best} is ${fixed(loss, 1)} points better.`;
  const rows: Fact[] = [
    ...(reasoning ? [["Thought", reasoning, true] as Fact] : []),
    ["Said", reply || "(nothing)", true],
  ];
  return [
    position(`Game ${game}, turn ${turn}, ${dice.join(" ")} with ${rollsLeftText(rollsLeft)}. ${verdict}`),
    { kind: "facts", rows },
  ];
}

function fold(summary: string, excerpts: readonly Excerpt[] = [], open = false): Block | false {
  return (
    excerpts.length > 0 && {
      kind: "fold",
      summary,
      open,
      blocks: [{ kind: "list", items: excerpts.map(excerptBlocks) }],
    }
  );
}

export function answers(result: Result): Section {
  const folds = ranked(result).flatMap(({ name, answers: said }, at) => [
    fold(`The costliest moves of ${name}`, said?.costliest, at === 0),
    fold(`The first refused answers of ${name}`, said?.refused),
  ]);
  const pointer = folds.some(Boolean) && note("answers.jsonl has them all, in full.");
  return section("answers", "What they said", ...[...folds, pointer].map(onPage));
}
