// One state's turn in double precision: backwards to plan it for any valuation, forwards for a plan's chances.
// It knows no rules. kernel64.ts writes the tables, whose entries are byte offsets.
export { setRules } from "./dice";
export { FIRST_CHANCES, follow, LARGE_KEEPS, PLAN, POSSIBLE } from "./turn64/follow";
export { CHOICES, LARGER, meanOfTurn, plan } from "./turn64/plan";
export { ENDING_CELLS, KEEP_CELLS, RUNS, SMALLER } from "./turn64/tables";
