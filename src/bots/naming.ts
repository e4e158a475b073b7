import { createHash } from "node:crypto";
import { parse, resolve, sep } from "node:path";
import { InputError } from "../common/errors.js";
import { printable, quote } from "../common/text.js";
import type { AgentSpec } from "../job/job.js";

const LONGEST_PARAMS = 32;

function paramsSuffix({ params }: AgentSpec): string {
  const text = Object.entries(params)
    .map(([key, value]) => `${key}=${value}`)
    .join(",");
  if (text.length <= LONGEST_PARAMS) return text && `:${text}`;
  return `:${createHash("sha256").update(text).digest("hex").slice(0, 6)}`;
}

/** The names that an agent could go by, shortest first. */
function candidates(spec: AgentSpec): string[] {
  if (spec.name !== "") return [spec.name];
  // In a command, an interpreter given by its path comes before the script.
  const file = spec.files.find(({ path }) => /\.[a-z]+$/i.test(path)) ?? spec.files[0];
  if (!file) return [parse(spec.program.split(/\s/)[0]).name + paramsSuffix(spec)];
  const { dir, name, base } = parse(resolve(file.path));
  const folders = dir.split(sep).filter(Boolean).reverse();
  const names = [name, base, ...folders.map((folder) => `${folder}/${name}`)];
  return names.map((each) => printable(each + paramsSuffix(spec)).replace(/\s/g, " "));
}

/** Short, distinct names: a label, else the shortest name that tells an agent from the others. */
export function distinctNames(specs: readonly AgentSpec[]): string[] {
  const labels = specs.map(({ name }) => name).filter(Boolean);
  const twice = labels.find((label, index) => labels.indexOf(label) !== index);
  if (twice) throw new InputError(`Two agents are labelled ${quote(twice)}. Give each its own label.`);
  const options = specs.map(candidates);
  const taken = new Set(labels);
  return specs.map((spec, index) => {
    if (spec.name !== "") return spec.name;
    const rivals = options.filter((theirs) => theirs.join() !== options[index].join()).flat();
    const shortest = options[index].find((name) => !rivals.includes(name)) ?? options[index][0];
    let name = shortest;
    for (let copy = 2; taken.has(name); copy++) name = `${shortest}#${copy}`;
    taken.add(name);
    return name;
  });
}

/** In a CSV, a name that a spreadsheet would run gets an apostrophe in front. No other agent may have that for its name. */
export function checkedForCsv(names: string[]): string[] {
  const twin = names.find((name) => /^[-=+@－＝＋＠]/.test(name) && names.includes(`'${name}`));
  if (twin === undefined) return names;
  throw new InputError(
    `${quote(twin)} and ${quote(`'${twin}`)} would be one name in the CSVs. Give one of them another label.`,
  );
}
