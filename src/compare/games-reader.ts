/**
 * A result from before 0.5.0 has no sums by block, so they are taken from its games.csv. Only a few columns are read,
 * which is ten times quicker than all.
 */

import { once } from "node:events";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { ByBlock, Result } from "../analysis/record.js";
import { isScored } from "../analysis/record.js";
import { InputError } from "../common/errors.js";
import { sum } from "../common/numbers.js";
import { rowStart } from "../report/games-csv.js";
import { blockOf, blockSizes } from "../stats/blocks.js";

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

/** An agent's scores, or the first agent's share of a pair. `key` has their names as written, which have no line break. */
interface Column {
  key: string;
  of: { byBlock?: ByBlock };
  mean: number;
}

const columnsOf = (result: Result): Column[] =>
  result.kind === "match"
    ? result.pairs.map((pair) => ({ key: `${written(pair.a)}\n${written(pair.b)}`, of: pair, mean: pair.share }))
    : result.agents.filter(isScored).map((agent) => ({ key: written(agent.name), of: agent, mean: agent.mean }));

/** Gives the result the sums that it lacks. */
export async function addBlocksFrom(path: string, result: Result): Promise<void> {
  const match = result.kind === "match";
  const columns = columnsOf(result).filter(({ of }) => !of.byBlock);
  if (columns.length === 0) return;
  const deals = (result.games ?? 0) / (match ? 2 : 1);
  const damaged = new InputError(`${path} is damaged, or is not of the run beside it. Restore it, or move it away.`);
  if ((await stat(path)).size < deals * columns.length) throw damaged;
  const sums = new Map(columns.map(({ key }) => [key, blockSizes(deals).fill(0)]));
  let pattern: RegExp | undefined;
  const lines = createInterface({ input: createReadStream(path) }).on("line", (line) => {
    const separator = pattern ? undefined : /agent"?([,;\t])/i.exec(line)?.[1];
    if (separator) pattern = rowPattern(separator, match);
    const row = pattern?.exec(line);
    const blocks = row && sums.get(match ? `${nameAt(row, 1)}\n${nameAt(row, 5)}` : nameAt(row, 1));
    if (!blocks) return;
    const total = Number(row[4]);
    blocks[blockOf(Number(row[3]) - 1)] += match ? (Math.sign(total - Number(row[8])) + 1) / 4 : total;
  });
  await once(lines, "close").catch(() => Promise.reject(damaged));
  for (const { key, of, mean } of columns) {
    const plain = sums.get(key) as number[];
    if (!(Math.abs(sum(plain) - mean * deals) < 1 / 8)) throw damaged;
    of.byBlock = { plain };
  }
}
