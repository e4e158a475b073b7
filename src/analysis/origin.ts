import type { Category } from "../engine/boxes.js";
import type { Rules } from "../engine/rules.js";

/** What every record says of where it came from. */
export interface Origin<Box extends string = Category> {
  /** The release that made it. */
  release: string;
  /** The command that makes it again. */
  command: string;
  rules: Rules<Box>;
}
