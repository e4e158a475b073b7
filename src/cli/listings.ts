/** What `list` shows on each topic. `rules` is given only if `--rules` was. */
import { BUILT_IN } from "../agents/built-in.js";
import type { BuiltIn } from "../agents/declaration.js";
import { HEURISTIC_KNOBS, heuristicDefaults } from "../agents/heuristic.js";
import { printable } from "../common/text.js";
import { getRules } from "../engine/get-rules.js";
import { RULE_SETS } from "../engine/rule-sets.js";
import { describeRules, type Rules, sameGame } from "../engine/rules.js";
import { scoreText } from "../play/news.js";
import { COLUMNS, type Colors, columns, table, wrap } from "../report/text/layout.js";
import { cardLines } from "../report/text/rules.js";
import { highScoreTables } from "../store/high-scores.js";
import { type GameFile, pastGames, shortId } from "../store/past-games.js";
import { shortened } from "./play/draw-card.js";
import { note } from "./terminal.js";

interface Listing {
  data: object;
  text(colors: Colors): string[][];
}

interface Listed {
  id: string;
  file: string;
  savedAt: string;
  rules: string;
  finished: boolean;
  /** The turn being played, or null once the game is over. */
  turn: number | null;
  players: { name: string; total: number; left: boolean }[];
}

const indented = (rows: string[][], align = "l"): string[] => columns(rows, align).map((line) => `  ${line}`);

function agents(rules = getRules()): Listing {
  const llm: Pick<BuiltIn, "summary" | "tunable"> = { summary: "Asks a language model, as llm:url=ADDRESS,model=NAME" };
  const all = Object.entries({ ...BUILT_IN, llm }).map(([name, { summary, tunable }]) => ({
    name,
    summary,
    params: tunable?.defaults(rules) ?? {},
  }));
  const weights = heuristicDefaults(rules);
  return {
    data: { agents: all },
    text: (colors) => [
      [colors.bold("Agents"), ...indented(all.map(({ name, summary }) => [name, summary]))],
      wrap("tactical:endgame=3 plays perfectly once two players each have at most three boxes open."),
      [
        colors.bold(`Parameters of heuristic under ${rules.name}, set as heuristic:chance=20,pace=3`),
        ...indented(Object.entries(HEURISTIC_KNOBS).map(([key, { meaning }]) => [`${key}=${weights[key]}`, meaning])),
        "  and the par of each box, which is its worth while open:",
        ...wrap(rules.boxes.map((box) => `${box}=${weights[box]}`).join(" "), "  "),
      ],
    ],
  };
}

function ruleSets(chosen?: Rules): Listing {
  const house = chosen && !RULE_SETS.some(({ rules }) => rules === chosen);
  const all = [...RULE_SETS, ...(house ? [{ rules: chosen, summary: describeRules(chosen) }] : [])];
  return {
    data: { rules: all.map(({ rules, summary }) => ({ ...rules, summary })) },
    text: (colors) => [
      [colors.bold("Rule sets"), ...indented(RULE_SETS.map(({ rules, summary }) => [rules.name, summary]))],
      chosen ? cardLines(chosen, colors) : ["To see a card's boxes: yahtzee-sim list rules --rules NAME"],
    ],
  };
}

async function highScores(chosen?: Rules): Promise<Listing> {
  const tables = (await highScoreTables(note)).filter(({ rules }) => !chosen || sameGame(rules, chosen));
  const rows = (scores: (typeof tables)[number]["scores"]): string[][] =>
    scores.map(({ name, total, date }, place) => [`${place + 1}.`, String(total), name, date.slice(0, 10)]);
  return {
    data: { highScores: tables },
    text: (colors) =>
      tables.length === 0
        ? [["No high scores yet. Set one with: yahtzee-sim play"]]
        : tables.map(({ rules, scores }) => [colors.bold(describeRules(rules)), ...indented(rows(scores), "rrl")]),
  };
}

function gameRow({ id, path, savedAt, session: { game, names, setup } }: GameFile): Listed {
  const players = names.map((name, at) => ({ name, total: game.cards[at].total, left: game.hasLeft(at + 1) }));
  return {
    id: shortId(id),
    file: path,
    savedAt,
    rules: setup.rules.name,
    finished: game.over,
    turn: game.over ? null : game.card.turns + 1,
    players,
  };
}

async function games(chosen?: Rules): Promise<Listing> {
  const all = (await pastGames(note)).filter(({ session }) => !chosen || sameGame(session.setup.rules, chosen));
  const listed = all.map(gameRow);
  const rows = listed.map(({ id, savedAt, rules, finished, turn, players }) => [
    ...[id, savedAt.slice(0, 10), rules, finished ? "finished" : `turn ${turn}`].map(printable),
    players.map((player) => `${player.name} ${scoreText(player)}`).join(", "),
  ]);
  const latest = listed.at(-1)?.id;
  const unfinished = listed.findLast(({ finished }) => !finished)?.id;
  return {
    data: { games: listed },
    text: (colors) =>
      latest
        ? [
            table([["ID", "Saved", "Rules", "State", "Scores"], ...rows], "l", colors).map((line) =>
              shortened(line, COLUMNS),
            ),
            [
              `To go on with one: yahtzee-sim play --resume ${unfinished ?? latest}`,
              `To review one:     yahtzee-sim review ${latest}`,
            ],
          ]
        : [["No saved games yet. Start one with: yahtzee-sim play"]],
  };
}

export const LISTINGS = { agents, rules: ruleSets, "high-scores": highScores, games };
