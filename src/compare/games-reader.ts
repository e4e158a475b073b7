/** Reads a saved games.csv for a paired comparison. Only a few columns are read, which is ten times quicker than all. */

import { once } from "node:events";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Result } from "../analysis/record.js";
import { isScored } from "../analysis/record.js";
import { InputError } from "../common/errors.js";
import { rowStart } from "../report/games-csv.js";

/** A name as written, in two groups: with quotes and without. */
const namePattern = (separator: string): string => `(?:"((?:[^"]|"")*)"|([^${separator}"]*))`;
const numberPattern = (separator: string): string => `${separator}\\s*"?(\\d+)"?`;

/** A row's agent, game and total; in a match, also its opponent, seat and the opponent's total. */
function rowPattern(separator: string, match: boolean): RegExp {
  const name = namePattern(separator);
  const number = numberPattern(separator);
  const boxes = `(?:${separator}\\s*"?\\d+"?)*`;
  return new RegExp(`^${name}${number}${number}${match ? `${boxes}${separator}${name}${number}${number}\\s*$` : ""}`);
}

const nameAt = (row: RegExpExecArray, group: number): string => row[group]?.replaceAll('""', '"') ?? row[group + 1];
const written = (name: string): string =>
  nameAt(rowPattern(",", false).exec(`${rowStart(name)}0,0`) as RegExpExecArray, 1);

/** In a bench there is no opponent, and it is "". A name has no line break. */
export const columnKey = (name: string, opponent: string): string => `${name}\n${opponent}`;

/** What each column must add up to: an agent's totals, or its half-points against an opponent. */
function sumsOf(result: Result): { name: string; opponent: string; due: number }[] {
  const games = result.games ?? 0;
  if (result.kind !== "match")
    return result.agents.filter(isScored).map(({ name, mean }) => ({ name, opponent: "", due: mean * games }));
  return result.pairs.flatMap(({ a, b, share }) => [
    { name: a, opponent: b, due: share * 2 * games },
    { name: b, opponent: a, due: (1 - share) * 2 * games },
  ]);
}

/** The columns of `SavedRun.byDeal`, by `columnKey`. */
export async function readGames(path: string, result: Result): Promise<Map<string, Uint16Array>> {
  const match = result.kind === "match";
  const sums = sumsOf(result);
  const deals = (result.games ?? 0) / (match ? 2 : 1);
  const damaged = new InputError(`${path} is damaged, or is not of the run beside it. Restore it, or move it away.`);
  if ((await stat(path)).size < deals * sums.length) throw damaged;
  const columns = new Map(
    sums.map(({ name, opponent }) => [columnKey(written(name), written(opponent)), new Uint16Array(deals)]),
  );
  let pattern: RegExp | undefined;
  const lines = createInterface({ input: createReadStream(path) }).on("line", (line) => {
    const separator = pattern ? undefined : /agent"?([,;\t])/i.exec(line)?.[1];
    if (separator) pattern = rowPattern(separator, match);
    const row = pattern?.exec(line);
    const column = row && columns.get(columnKey(nameAt(row, 1), match ? nameAt(row, 5) : ""));
    if (column && match) column[Number(row[3]) - 1] += Math.sign(Number(row[4]) - Number(row[8])) + 1;
    else if (column) column[Number(row[3]) - 1] = Number(row[4]);
  });
  await once(lines, "close").catch(() => Promise.reject(damaged));
  const found = [...columns.values()];
  if (sums.some(({ due }, at) => Math.abs(found[at].reduce((all, each) => all + each, 0) - due) >= 0.5)) throw damaged;
  return new Map(sums.map(({ name, opponent }, at) => [columnKey(name, opponent), found[at]]));
}
