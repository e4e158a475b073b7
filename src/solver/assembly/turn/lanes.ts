// Which state each lane stands for. `lanes.ts` beside the kernels writes these tables, and says what is in them.
export const GROUP = 48;
const TOTALS = 16;
const ALIKE = 32;
export const RECORD = 32;
const OFFERED = 4;
const EXCEPTIONS = 8;

export const RECORDS: usize = memory.data(64 * RECORD, 16);
export const GROUPS: usize = memory.data(1024 * GROUP, 16);

export function recordOf(group: usize, lane: usize): usize {
  return load<u16>(group + lane * 2, GROUPS);
}

export function totalOf(group: usize, lane: usize): u32 {
  return load<u16>(group + lane * 2, GROUPS + TOTALS);
}

export function alikeOf(group: usize, lane: usize): usize {
  return load<u16>(group + lane * 2, GROUPS + ALIKE);
}

/** The 16-bit lanes that have this record. */
export function lanesWith(group: usize, record: usize): v128 {
  return i16x8.eq(v128.load(group, GROUPS), i16x8.splat(<i16>record));
}

export function sheetIn(record: usize): u32 {
  return load<u32>(record, RECORDS);
}

export function offeredIn(record: usize): u32 {
  return load<u32>(record, RECORDS + OFFERED);
}

export function exceptionIn(record: usize, roll: usize): u32 {
  return load<u32>(record + roll * 4, RECORDS + EXCEPTIONS);
}

export function hasExceptions(record: usize): bool {
  const at = RECORDS + record + EXCEPTIONS;
  return v128.any_true(v128.or(v128.load(at), v128.load(at + 8)));
}
