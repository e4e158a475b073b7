import type { Category } from "../engine/boxes.js";
import { OFFICIAL, YATZY } from "../engine/rule-sets.js";
import { hasBox } from "../engine/rule-tables.js";
import { definitionOf, isLocked, oncePerRules, type Rules } from "../engine/rules.js";
import { type Endings, endingsFor } from "../solver/endings.js";
import { Kernel64 } from "../solver/kernel64.js";
import { TurnPlanner } from "../solver/turn-plan.js";

const CLASSIC_PARS = [4, 6, 8, 10, 12, 14, 19, 11, 18, 26, 26, 15, 24];
const YATZY_PARS = [4, 6, 8, 10, 12, 14, 11, 17, 13, 10, 6, 9, 15, 24, 12];
const BONUS_BOX_PAR = 15;
/** A box can wait for good dice: it gets about one more try for this many other boxes. */
const BOXES_A_TRY = 6;

/** The par that was found by trial for a box with this definition, and if possible this name. It is for three rolls of five dice. */
function knownPar(rules: Rules, name: Category): number | undefined {
  const definition = (of: Rules, box: string): string => JSON.stringify(definitionOf(of, box) ?? box);
  const known = [
    ...OFFICIAL.rules.boxes.map((box, at) => ({ box, of: OFFICIAL.rules, par: CLASSIC_PARS[at] })),
    ...YATZY.rules.boxes.map((box, at) => ({ box, of: YATZY.rules, par: YATZY_PARS[at] })),
  ].filter(({ box, of }) => definition(of, box) === definition(rules, name));
  return isLocked(rules, name) ? BONUS_BOX_PAR : (known.find(({ box }) => box === name) ?? known[0])?.par;
}

/** The expectation of a turn that is played for one box, which is left alone if it would pay less than `floor`. */
function turnFor(planner: TurnPlanner, endings: Endings, box: number, floor: number): number {
  // A box that waits its turn is on offer once those before it are filled.
  const { topDown, lockedBoxes, scoredFlag } = endings.tables;
  const before = (1 << box) - 1;
  const sheet = topDown ? before : hasBox(lockedBoxes, box) ? (before & lockedBoxes) | scoredFlag : 0;
  planner.plan(sheet, (ending) => (endings.box[ending] === box ? Math.max(endings.points[ending], floor) : 0));
  return planner.mean();
}

/** What a box pays to a player who may try for it in a few turns, and stops when the dice beat the tries that are left. */
function workedOutPar(planner: TurnPlanner, endings: Endings, box: number): number {
  const tries = 1 + (endings.tables.names.length - 1) / BOXES_A_TRY;
  const worth = [0];
  while (worth.length <= Math.ceil(tries)) worth.push(turnFor(planner, endings, box, worth[worth.length - 1]));
  const fewer = worth[Math.floor(tries)];
  const more = worth[Math.ceil(tries)];
  return Math.round(10 * (fewer + (more - fewer) * (tries % 1))) / 10;
}

/** By box. */
export const parsFor = oncePerRules((rules): number[] => {
  let planner: TurnPlanner | undefined;
  return rules.boxes.map((name, box) => {
    const known = rules.dice === 5 && rules.rolls === 3 ? knownPar(rules, name) : undefined;
    if (known !== undefined) return known;
    planner ??= new TurnPlanner(new Kernel64(endingsFor(rules)));
    return workedOutPar(planner, endingsFor(rules), box);
  });
});
