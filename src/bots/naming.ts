import { readFileSync } from "node:fs";
import { parse, resolve, sep } from "node:path";
import type { Params } from "../agents/declaration.js";
import { InputError } from "../common/errors.js";
import { printable, quote } from "../common/text.js";
import type { AgentSpec } from "../job/job.js";

const LONGEST_PARAMS = 32;

/** How a file that we wrote says what to call it, since all of them are named bot. */
const NAME_LINE = /^\/\/ yahtzee-sim name: (\S{1,60})$/m;
export const nameLine = (name: string): string => `// yahtzee-sim name: ${name.replace(/\s/g, "_").slice(0, 60)}`;

export const settingsOf = (params: Params): string[] => Object.entries(params).map(([key, value]) => `${key}=${value}`);

/** A language model goes by its `model`, so that is no part of what follows. */
const shownSettings = ({ kind, params }: AgentSpec): string[] =>
  settingsOf(params).filter((pair) => kind !== "llm" || !/^(url|model)=/.test(pair));

/** Of too many parameters, a name has those that fit. An address says least about an agent, so it is left out. */
function suffixOf(pairs: string[], someLeftOut = false): string {
  const whole = pairs.join();
  if (whole.length <= LONGEST_PARAMS) return whole && `:${whole}${someLeftOut ? ",…" : ""}`;
  const telling = pairs.filter((pair) => !pair.includes("://"));
  const fitting = telling.filter((_, at) => telling.slice(0, at + 1).join().length <= LONGEST_PARAMS);
  return fitting.length > 0 ? `:${fitting.join()},…` : `:…${(telling[0] ?? pairs[0]).slice(-LONGEST_PARAMS)}`;
}

/** The names of its program, shortest first. A student's, in a folder of its own in a class, all have that folder. */
function programNames({ files, program, kind, params }: AgentSpec, isStudent: boolean): string[] {
  if (kind === "llm") return [String(params.model), `${params.model}@${new URL(program).host}`];
  // In a command, an interpreter given by its path comes before the script.
  const file = files.find(({ path }) => /\.[a-z]+$/i.test(path)) ?? files[0];
  if (!file) return [parse(program.split(/\s/)[0]).name];
  const { dir, name, base } = parse(resolve(file.path));
  const folders = dir.split(sep).filter(Boolean).reverse();
  const own = kind === "module" && name === "bot" && NAME_LINE.exec(readFileSync(file.path, "utf8"))?.[1];
  const inFolders = folders.map((folder) => `${folder}/${own || name}`);
  if (isStudent) return [...inFolders, `${folders[0]}/${base}`];
  return own ? [own, ...inFolders] : name === "bot" ? [name, ...inFolders, base] : [name, base, ...inFolders];
}

/** The names that an agent could go by, shortest first. */
function candidates(spec: AgentSpec, all: readonly AgentSpec[], isStudent: boolean): string[] {
  if (spec.name !== "") return [spec.name];
  const pairs = shownSettings(spec);
  const twins = all.filter((other) => other.program === spec.program && shownSettings(other).join() !== pairs.join());
  const clashes = twins.some((other) => suffixOf(shownSettings(other)) === suffixOf(pairs));
  const differing = pairs.filter((pair) => twins.some((other) => !shownSettings(other).includes(pair)));
  const suffix = clashes ? suffixOf(differing, true) : suffixOf(pairs);
  return programNames(spec, isStudent).map((name) => printable(name + suffix).replace(/\s/g, " "));
}

/** Short, distinct names: a label, else the shortest name that tells an agent from the others. `students` is by agent. */
export function distinctNames(specs: readonly AgentSpec[], students: readonly boolean[]): string[] {
  const labels = specs.map(({ name }) => name).filter(Boolean);
  const twice = labels.find((label, index) => labels.indexOf(label) !== index);
  if (twice) throw new InputError(`Two agents are labelled ${quote(twice)}. Give each its own label.`);
  const options = specs.map((spec, at) => candidates(spec, specs, students[at]));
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
