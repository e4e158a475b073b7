import * as v from "valibot";
import { type Rules, sameGame } from "../engine/rules.js";
import { STORED_RULES, STORED_TEXT } from "../play/saved-form.js";
import { dataFolder, newFileIn, readAll, store, type Warn } from "./data-folder.js";

const KEPT = 10;
const VERSION = 1;
const HIGH_SCORE = v.object({
  rules: STORED_RULES,
  name: STORED_TEXT,
  total: v.pipe(v.number(), v.integer()),
  date: STORED_TEXT,
});

type HighScore = Omit<v.InferOutput<typeof HIGH_SCORE>, "rules">;

/** The best scores under each rule set, best first. Among equals the earlier one leads. */
export async function highScoreTables(warn: Warn): Promise<{ rules: Rules; scores: HighScore[] }[]> {
  const all = await readAll(
    dataFolder("high-scores"),
    { version: VERSION, read: (contents) => v.parse(HIGH_SCORE, contents) },
    warn,
  );
  const tables: { rules: Rules; scores: HighScore[] }[] = [];
  for (const { rules, ...score } of all.sort((a, b) => b.total - a.total)) {
    const table = tables.find((each) => sameGame(each.rules, rules));
    if (!table) tables.push({ rules, scores: [score] });
    else if (table.scores.length < KEPT) table.scores.push(score);
  }
  return tables;
}

/** Keeps those of a game's scores that make the table, and returns the best that stood before. */
export async function recordScores(
  rules: Rules,
  scores: readonly Omit<HighScore, "date">[],
  warn: Warn,
): Promise<number | undefined> {
  const standing = (await highScoreTables(warn)).find((each) => sameGame(each.rules, rules))?.scores ?? [];
  for (const score of scores.filter(({ total }) => total > (standing[KEPT - 1]?.total ?? -1))) {
    await store(newFileIn(dataFolder("high-scores")), {
      version: VERSION,
      rules,
      ...score,
      date: new Date().toISOString(),
    });
  }
  return standing[0]?.total;
}
