import { readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import { transformSync } from "rolldown/utils";
import { describe, expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { Dealer } from "../../build/engine/deal.js";
import { rollOf } from "../../build/engine/dice.js";
import { DealtGame } from "../../build/engine/game.js";
import { getRules } from "../../build/engine/get-rules.js";
import { actionOf, boxMove, isKeep, legalMoves } from "../../build/engine/moves.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { parseCard } from "../../build/notation/cards.js";
import { additions, revised, revisions, simplified } from "../../build/tips/proposals.js";
import { tipsCode } from "../../build/tips/report/code.js";
import { Study, studyPart } from "../../build/tips/study.js";
import { vocabularyFor } from "../../build/tips/tip.js";
import { example } from "../support/cli";

/** A tip from its words. */
function tipOf({ moves, measures }, words, ...conditions) {
  const clauses = measures.flatMap((measure, at) => measure.conditions.map((each, place) => [each.words, [at, place]]));
  const move = moves.findIndex((each) => each.words === words || each.given === words);
  return { move, when: conditions.map((condition) => new Map(clauses).get(condition)) };
}

/** Every decision of some games, played by `choose`. */
function decisionsOf(rules, games, choose) {
  const [tables, dealer, all] = [tablesFor(rules), new Dealer("tips", rules), []];
  for (let number = 1; number <= games; number++) {
    for (const game = new DealtGame(tables, dealer, number, 1); !game.over; game.apply(all.at(-1).move)) {
      const spot = { sheet: game.sheet, upperTotal: game.card.upperTotal, roll: game.roll, rollsLeft: game.rollsLeft };
      all.push({ ...spot, move: choose(spot, all.length), view: game.view() });
    }
  }
  return all;
}

describe("under the official rules", () => {
  const rules = getRules();
  const [vocabulary, tables] = [vocabularyFor(rules), tablesFor(rules)];

  test.each([
    ["keep the commonest face", "22556", "", { keep: [5, 5] }],
    ["keep the commonest open face", "22255", "twos=6", { keep: [5, 5] }],
    ["keep the commonest open face", "22222", "twos=6", undefined],
    ["keep the longest run", "12456", "", { keep: [4, 5, 6] }],
    ["keep the dice that fit Large straight", "12356", "", { keep: [2, 3, 5, 6] }],
    ["keep two of each", "22555", "", { keep: [2, 2, 5, 5] }],
    ["keep two of each", "25555", "", undefined],
    ["score the upper box that falls least short", "22566", "ones=3", { score: "twos" }],
    ["write 0 in the hardest open box", "11116", "yahtzee=0", { score: "large-straight" }],
    ["the dice make Full house", "33333", "yahtzee=50,threes=9", { score: "full-house" }],
    ["the dice make Full house", "33333", "yahtzee=50", undefined],
  ])("%s, with %s and %j", (words, dice, card, action) => {
    const { sheet, upperTotal } = parseCard(tables, card);
    const move = vocabulary.follow([tipOf(vocabulary, words)], {
      ...{ sheet, upperTotal, rollsLeft: 1 },
      roll: rollOf([...dice].map(Number)),
    });
    expect(move === undefined ? move : actionOf(tables, move)).toEqual(action);
  });

  test.each([
    [
      ["write 0 in Yahtzee", "nothing pays 10 or more", "no rolls are left"],
      "If no rolls are left and nothing pays 10 or more, write 0 in Yahtzee.",
    ],
    [["the dice make Large straight"], "If the dice make Large straight, stop and score it."],
    [["keep the commonest open face"], "While rolls are left, keep the commonest open face."],
  ])("%j is one sentence", (words, sentence) => {
    expect(vocabulary.sentence(tipOf(vocabulary, ...words))).toBe(sentence);
  });
});

test.each([
  ["official", "official"],
  ["yatzy", "yatzy"],
  ["sixteen-box", "sixteen-box"],
  ["family", parse(readFileSync(example("rules/family.jsonc"), "utf8"))],
  ["generala", "generala"],
  ["a card in order", { extends: "yatzy", order: "top-down", rolls: 2 }],
])("under %s, the code of every move and every condition does as the search does", (_, option) => {
  const rules = getRules(option);
  const [vocabulary, tables] = [vocabularyFor(rules), tablesFor(rules)];
  const decisions = decisionsOf(rules, 25, (spot, at) => {
    const moves = legalMoves(tables, spot).filter((move) => spot.rollsLeft === 0 || !isKeep(move) === (at % 9 === 0));
    const collect = spot.rollsLeft > 0 && at % 4 > 0 && vocabulary.moves[0].of(spot);
    return collect || moves[(at * 7) % moves.length];
  });
  const tips = [
    ...vocabulary.moves.map((_, move) => ({ move, when: [] })),
    ...vocabulary.measures.flatMap(({ conditions }, at) =>
      conditions.map((_, place) => ({ move: 1, when: [[at, place]] })),
    ),
  ];
  for (const tip of tips) {
    const source = tipsCode({ rules, start: {}, tips: [] }, [tip], { kind: "built-in", program: "greedy", params: {} });
    const { code } = transformSync("bot.ts", /^function tipFor.*?^}/ms.exec(source)[0]);
    const tipFor = new Function(`${code}; return tipFor;`)();
    const text = (action) => action && (action.score ?? action.keep.toSorted().join());
    const differs = ({ view, ...spot }) => {
      const move = vocabulary.follow([tip], spot);
      return text(tipFor(view)) !== text(move === undefined ? move : actionOf(tables, move));
    };
    expect(decisions.find(differs)?.view, vocabulary.sentence(tip)).toBeUndefined();
  }
});

describe("a study of perfect play that wastes Chance in the first two turns", () => {
  const rules = getRules({ extends: "basic", boxes: ["sixes", "full-house", "large-straight", "yahtzee", "chance"] });
  const [vocabulary, solution] = [vocabularyFor(rules), solverFor(rules).solution()];
  const waste = tipOf(vocabulary, "score Chance", "no rolls are left", "it is turn 2 or earlier");
  const perfect = ({ sheet, upperTotal, roll, rollsLeft }) =>
    solution.explain(sheet, upperTotal).best(roll, rollsLeft).move;
  const studyOf = (choose) =>
    new Study(vocabulary, 300, [studyPart(vocabulary, solution, decisionsOf(rules, 300, choose))]);
  const sound = studyOf(perfect);

  test("proposes a tip that mends most of it, and none without the fault", () => {
    const study = studyOf((spot) => vocabulary.follow([waste], spot) ?? perfect(spot));
    const none = study.follow([]);
    const lost = none.losses.reduce((a, b) => a + b) / 300;
    const [best] = additions(study, [], 3);
    expect(study.change(none, best).gain).toBeGreaterThan(lost / 3);
    expect(study.decision(none.losses.findIndex((loss) => loss > 0)).move).toBe(boxMove(4));
    expect(additions(sound, [], 3)).toEqual([]);
  });

  test("counts the good moves that a tip spoils, and revises it until it spoils next to none", () => {
    const gainOf = (tips) => sound.change(sound.follow([]), tips).gain;
    expect(gainOf([waste])).toBeLessThan(-1);
    expect(gainOf(revised([waste], revisions(sound, [waste], 1)[0]))).toBeGreaterThan(-0.05);
  });

  test("drops a condition that changes nothing, and a tip that another has made idle", () => {
    const wordy = tipOf(vocabulary, "score Chance", "no rolls are left", "it is turn 2 or earlier", "Chance is open");
    const idle = tipOf(vocabulary, "score Sixes, even for 0", "no rolls are left", "it is turn 1");
    expect(simplified(sound, [wordy, idle])).toEqual([waste]);
  });
});
