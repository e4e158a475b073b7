import { OPTIMAL } from "../solver/strategy.js";
import type { BuiltIn } from "./declaration.js";
import { following } from "./declaration.js";

export const PERFECT: BuiltIn = { summary: "Perfect play for the highest mean", ...following(() => OPTIMAL) };
