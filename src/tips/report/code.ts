/** Tips as the source of a bot: plain `if`s, under the few terms that they use. */

import { ROLLS_LEFT } from "../../analysis/vocabulary/conditions.js";
import { termsFor } from "../../analysis/vocabulary/terms.js";
import { nameLine } from "../../bots/naming.js";
import { printable } from "../../common/text.js";
import { UPPER_NAMES } from "../../engine/boxes.js";
import { OFFICIAL, YATZY } from "../../engine/rule-sets.js";
import { describeRules, type Rules } from "../../engine/rules.js";
import type { AgentSpec } from "../../job/job.js";
import { fixed } from "../../report/format.js";
import { wrap } from "../../report/text/layout.js";
import type { TipsRecord } from "../record.js";
import { type Tip, USUAL_KEEP, type Vocabulary, vocabularyFor } from "../tip.js";

const VIEW_FIELDS = ["dice", "rollsLeft", "round", "open", "choices", "upperTotal"];
const list = (names: readonly string[]): string => `[${names.map((name) => JSON.stringify(name)).join(", ")}]`;

/** The twins of `analysis/vocabulary/terms.ts`. Each uses only those above it. */
function definitions(rules: Rules): Record<string, string> {
  const hardest = termsFor(rules).hardest.map((box) => rules.boxes[box]);
  return {
    UPPER: `${list(UPPER_NAMES)} as const`,
    alike: "(face: number) => dice.filter((die) => die === face)",
    commonestOf: "(faces: number[]) => faces.reduce((a, b) => (alike(b).length >= alike(a).length ? b : a), 0)",
    commonest: "commonestOf(dice)",
    mostAlike: "alike(commonest).length",
    openDice: "dice.filter((face) => open.includes(UPPER[face - 1]))",
    openFace: "commonestOf(openDice)",
    openAlike: "alike(openFace).length",
    pairs: "[1, 2, 3, 4, 5, 6].filter((face) => alike(face).length >= 2)",
    longest: "(lists: number[][]) => lists.reduce((a, b) => (b.length >= a.length ? b : a))",
    runFrom: "(face: number): number[] => (dice.includes(face) ? [face, ...runFrom(face + 1)] : [])",
    run: "longest(dice.map(runFrom))",
    towards: "(runs: number[][]) => longest(runs.map((faces) => faces.filter((face) => dice.includes(face))))",
    sum: "dice.reduce((a, b) => a + b)",
    pays: "(box: string) => choices.find(({ category }) => category === box)?.points ?? -1",
    best: "choices.reduce((a, b) => (b.points > a.points ? b : a))",
    richest: "<Box extends string>(boxes: Box[]) => boxes.reduce((a, b) => (pays(b) >= pays(a) ? b : a))",
    upper: "UPPER.filter((box) => pays(box) >= 0)",
    surplus: `(box: (typeof UPPER)[number]) => pays(box) - ${termsFor(rules).usualDice} * (UPPER.indexOf(box) + 1)`,
    bestUpper: "upper.reduce((a, b) => (surplus(b) > surplus(a) ? b : a), upper[0])",
    hardest: `(${list(hardest)} as const).filter((box) => pays(box) === 0)`,
    needed: `${rules.upperThreshold} - upperTotal`,
    oneOfEach: "UPPER.reduce((total, box, at) => total + (open.includes(box) ? at + 1 : 0), 0)",
  };
}

const uses = (code: string, name: string): boolean =>
  new RegExp(`(?<![\\w"]|[^.]\\.)${name}\\b`).test(code.replace(/"(\\.|[^"\\])*"/g, ""));

const comment = (text: string, indent = ""): string[] =>
  wrap(printable(text).replace(/\s/g, " "), `${indent}// `, `${indent}// `);

function statement(vocabulary: Vocabulary, { move, when }: Tip): string {
  const { keeps, code, possible } = vocabulary.moves[move];
  const conditions = when.toSorted(([a], [b]) => a - b).map((clause) => vocabulary.condition(clause).code);
  const rolls = keeps && !when.some(([measure]) => measure === ROLLS_LEFT) ? ["rollsLeft > 0"] : [];
  const tests = [...rolls, ...conditions, ...(possible ? [possible] : [])];
  const answer = `return { ${keeps ? "keep" : "score"}: ${code} };`;
  return tests.length === 0 ? `  ${answer}` : `  if (${tests.join(" && ")})\n    ${answer}`;
}

function scoringByPars(pars: Record<string, number>, upperWeight: number): string[] {
  const weight = upperWeight === 1 ? "" : ` * (UPPER.some((name) => name === category) ? ${upperWeight} : 1)`;
  return [
    "  const pars: Record<string, number> = {",
    ...Object.entries(pars).map(([name, par]) => `    ${JSON.stringify(name)}: ${par},`),
    "  };",
    `  const over = choices.map(({ category, points }) => (points - pars[category])${weight});`,
    "  return { score: choices[over.indexOf(Math.max(...over))].category };",
  ];
}

/** `box` is the type parameter for a card with boxes of its own. */
function tipFunction({ rules, pars, upperWeight, fallbacks }: TipsRecord, tips: readonly Tip[], box: string): string[] {
  const whole = pars !== undefined;
  const vocabulary = vocabularyFor(rules, whole);
  const steps = [...tips, ...(whole ? [USUAL_KEEP] : [])].map((tip) => ({ tip, words: vocabulary.sentence(tip) }));
  const scoring = whole ? scoringByPars(pars, upperWeight ?? 1) : [];
  const statements = [...steps.map(({ tip }) => statement(vocabulary, tip)), ...scoring];
  const terms: string[] = [];
  for (const [name, code] of Object.entries(definitions(rules)).reverse()) {
    if (uses([...terms, ...statements].join("\n"), name)) terms.unshift(`  const ${name} = ${code};`);
  }
  const fields = VIEW_FIELDS.filter((name) => uses([...terms, ...statements].join("\n"), name));
  return [
    `function tipFor({ ${fields.join(", ")} }: View${box}): Action${box}${whole ? "" : " | undefined"} {`,
    ...(terms.some((term) => term.startsWith("  const pays "))
      ? ["  // A box pays -1 here if the dice may not go in it."]
      : []),
    ...terms,
    ...steps.flatMap(({ words }, at) => ["", ...comment(words, "  "), statements[at]]),
    ...(whole ? ["", ...comment(fallbacks[fallbacks.length - 1], "  "), ...scoring] : []),
    "}",
  ];
}

function importOf({ kind, program }: AgentSpec): string[] {
  const path = JSON.stringify(program);
  if (kind === "built-in") return [`import { ${program} as original } from "yahtzee-sim";`];
  if (!/\.c?js$/i.test(program)) return [`import original from ${path};`];
  return [`import exported from ${path};`, "", "const original = exported.default ?? exported;"];
}

function wrapper({ params }: AgentSpec, box: string): string[] {
  const given = Object.entries(params).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  const setup = given.length === 0 ? "setup" : `{ ...setup, params: { ${given.join(", ")}, ...setup.params } }`;
  return [
    `export default function create(setup: AgentSetup${box}): Agent${box} {`,
    `  const agent = original(${setup});`,
    "  return {",
    "    decide(view) {",
    "      // The original is asked every time, as it was when the tips were measured.",
    "      const tip = tipFor(view);",
    "      const own = agent.decide(view);",
    "      return own instanceof Promise ? own.then((action) => tip ?? action) : (tip ?? own);",
    "    },",
    "  };",
    "}",
  ];
}

/** `tips` are in the order in which they are tried. A module's `program` is its path from the new file. */
export function tipsCode(record: TipsRecord, tips: readonly Tip[], original: AgentSpec | undefined): string {
  const { rules } = record;
  const box = rules.boxes.every((name) => [...OFFICIAL.rules.boxes, ...YATZY.rules.boxes].includes(name))
    ? ""
    : "<string>";
  const mean = fixed(record.tips.at(-1)?.mean ?? record.start.mean, 1);
  return `${[
    "// Written by yahtzee-sim tips. The first tip that applies is followed.",
    nameLine(original ? `${record.start.name?.split(":")[0]}+tips` : "cheat-sheet"),
    ...comment(`It averages ${mean} under ${describeRules(rules)}.`),
    `import type { Action, Agent, ${original ? "AgentSetup, " : ""}View } from "yahtzee-sim";`,
    ...(original ? importOf(original) : []),
    "",
    ...tipFunction(record, tips, box),
    "",
    ...(original ? wrapper(original, box) : [`export default (): Agent${box} => ({ decide: tipFor });`]),
  ].join("\n")}\n`;
}
