import { wholeNumber } from "../../common/numbers.js";
import { option } from "../../common/phrase.js";
import { suggestion } from "../../common/suggest.js";
import { sameGame } from "../../engine/rules.js";
import { peopleIn, seatOf } from "../../play/history.js";
import { formerNames } from "../../play/new-name.js";
import { type Learner, NO_QUESTIONS, QUESTIONS, questionsFor } from "../../play/practice.js";
import { humanSeat, sameName } from "../../play/seats.js";
import { plural } from "../../report/format.js";
import { storedAnswers } from "../../store/answers.js";
import { pastGames } from "../../store/past-games.js";
import { solverFor } from "../../tables/stored-solvers.js";
import type { Values } from "../command.js";
import { command, text, whole } from "../command.js";
import { RULES, rulesOf } from "../options.js";
import { Quiz } from "../play/quiz.js";
import { Screen } from "../play/screen.js";
import { note } from "../terminal.js";

const OPTIONS = {
  count: whole("How many questions", String(QUESTIONS.usual)),
  name: text("Whose mistakes to ask about", "whoever has played most"),
  ...RULES,
};

async function learnerOf(args: Values<typeof OPTIONS>): Promise<Learner & { others: string[] }> {
  const { rules } = await rulesOf(args);
  const fits = (other: typeof rules): boolean => args.rules === undefined || sameGame(other, rules);
  const all = await pastGames(note);
  const people = peopleIn(all);
  const typed = humanSeat(args.name ?? people[0] ?? "Player 1").name;
  const name = people.find((each) => sameName(each, typed)) ?? typed;
  const games = all.filter(({ session }) => seatOf(session, name) > 0 && fits(session.setup.rules));
  return {
    name,
    games,
    answers: (await storedAnswers(note)).filter(({ question }) => fits(question.rules)),
    rules: games.at(-1)?.session.setup.rules ?? rules,
    formerly: formerNames(name, all),
    others: people.filter((each) => each !== name),
  };
}

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const count = wholeNumber(args.count ?? QUESTIONS.usual, option("count"), 1, QUESTIONS.most);
  const learner = await learnerOf(args);
  const { name, games, others } = learner;
  const questions = questionsFor(learner, count, solverFor);
  const screen = new Screen();
  const someoneElse = args.name === undefined && others.length > 0 ? " For someone else, add --name." : "";
  screen.tell(
    games.length > 0
      ? `Practice for ${name}, from ${plural(games.length, "game")}.${someoneElse}`
      : `${name} has no games here yet, so the questions are about common traps. ${suggestion(name, others)}`.trim(),
  );
  if (questions.length === 0) screen.tell(NO_QUESTIONS);
  await new Quiz(screen, questions).run().finally(() => screen.close());
}

export const practice = command({
  usage: "practice",
  summary: "Practise on the positions where you went wrong",
  options: OPTIONS,
  examples: [
    ["practice", "Ten questions"],
    ["practice --name Ann --count 5", "Five of Ann's"],
  ],
  run,
});
