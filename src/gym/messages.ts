/** What passes between us and the Python package. A message is two 32-bit lengths, that much JSON, and that many bytes. */
import { sum } from "../common/numbers.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { actionCount } from "./numbered-actions.js";
import { observationFields } from "./observation.js";

export const HEADER = 8;
const NOTHING = new Uint8Array(0);

/** The parts of a message, in order. */
export function messageParts(fields: object | undefined, columns: readonly ArrayBufferView[]): ArrayBufferView[] {
  const text = fields ? new TextEncoder().encode(JSON.stringify(fields)) : NOTHING;
  return [Uint32Array.of(text.length, bytesIn(columns)), text, ...columns];
}

export const bytesIn = (parts: readonly ArrayBufferView[]): number => sum(parts.map(({ byteLength }) => byteLength));

export function joined(parts: readonly ArrayBufferView[]): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(bytesIn(parts));
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    all.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return all;
}

/** All that Python needs to read observations and cards. */
export const layoutOf = (tables: RuleTables, opponents = 0): object => ({
  rules: tables.rules,
  fields: observationFields(tables, opponents),
  actions: actionCount(tables),
});
