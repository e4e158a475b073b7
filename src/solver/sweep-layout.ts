/** Lays out the sweep that solves a sheet and all that it can lead to. */

import { boxesIn } from "../engine/rule-tables.js";
import { GROUP_CELLS, LANES, RECORD_CELLS, writeLane, writeRecord } from "./lanes.js";
import { eachNextSheet, type States, sheetsByTurn } from "./states.js";
import type { Part, Sweep } from "./sweep.js";

/** The sets of upper boxes that a sheet can go on to have filled. */
export const uppersFrom = (states: States, sheet: number): number[] =>
  states.upper.rows.map(({ filled }) => filled).filter((upper) => (sheet & states.upperPart & ~upper) === 0);

/** One for each block that a sheet can lead to. Each has the sheet's own upper boxes, and the sheet itself is the last. */
export function partsFrom({ tables, upperPart }: States, sheet: number): number[] {
  const open = upperPart & ~sheet;
  return sheetsByTurn(tables, sheet | open)
    .reverse()
    .flat()
    .map((each) => each & ~open);
}

interface Lane {
  record: number;
  upperTotal: number;
  alike: number;
}

function lanesOf(states: States, upper: number, record: number): Lane[] {
  const totals = states.upperTotals(upper);
  return states.alikeRuns(upper).map(({ slot, count }) => ({ record, upperTotal: totals[slot], alike: count }));
}

/** Sheets with equally many upper boxes filled do not need each other, so they share groups. The fullest come first. */
function groupsOf(states: States, uppers: readonly number[]): Pick<Sweep, "groups" | "groupCount"> {
  const levels: Lane[][] = [];
  for (const [record, upper] of uppers.entries()) {
    const open = boxesIn(states.upperPart & ~upper).length;
    levels[open] ??= [];
    levels[open].push(...lanesOf(states, upper, record));
  }
  for (const lanes of levels) while (lanes.length % LANES !== 0) lanes.push(lanes[lanes.length - 1]);
  const lanes = levels.flat();
  const groupCount = lanes.length / LANES;
  const groups = new Uint16Array(groupCount * GROUP_CELLS);
  for (let at = 0; at < lanes.length; at++)
    writeLane(groups, at, lanes[at].record, lanes[at].upperTotal, lanes[at].alike);
  return { groups, groupCount };
}

function runsOf(states: States, uppers: readonly number[]): Sweep["runs"] {
  const runs: Sweep["runs"] = [];
  for (const upper of uppers) {
    const start = states.first(upper) - states.block(upper);
    if (runs.at(-1)?.[1] !== start) runs.push([start, start]);
    runs[runs.length - 1][1] += states.upperTotals(upper).length;
  }
  return runs;
}

/** `sheets` are the parts, as `partsFrom` gives them. */
export function sweepOf(states: States, sheets: readonly number[]): Sweep {
  const { tables, upperPart } = states;
  const open = upperPart & ~sheets[0];
  const uppers = uppersFrom(states, sheets[0]);
  const recordCells = uppers.length * RECORD_CELLS;
  const records = new Int32Array(sheets.length * recordCells);
  const parts = new Map<number, Part>();
  for (const [at, sheet] of sheets.entries()) {
    const needs: number[] = [];
    eachNextSheet(tables, sheet | open, (next) => needs.push(next & ~open));
    const entry = (sheet & ~upperPart) >> states.shift;
    parts.set(sheet, { block: states.block(sheet), entry, needs, records: at * recordCells });
    for (let row = 0; row < uppers.length; row++)
      writeRecord(records, at * uppers.length + row, tables, sheet | uppers[row]);
  }
  const runs = runsOf(states, uppers);
  const sizes = { blockSize: states.upper.count, mostBlocks: tables.names.length + 2 };
  return { parts, records, recordCells, ...groupsOf(states, uppers), uppers, runs, ...sizes };
}
