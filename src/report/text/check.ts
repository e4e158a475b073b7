import type { Checked } from "../../analysis/record.js";
import { printable } from "../../common/text.js";
import { failureLines } from "../failure.js";
import { duration, forgivenText, plural } from "../format.js";
import { type Colors, wrap } from "./layout.js";

const UNREPEATABLE =
  "no, so a seed will not reproduce its runs. Draw from the setup's random() (in a process, seed a generator " +
  "with the view's agentSeed), and remember nothing between games.";

export function checkLines(
  {
    name,
    positions,
    games,
    moves,
    forgiven,
    secondsPerDecision,
    repeats,
    usedSolver,
    keepsOwnCard,
    warnings = [],
    failure,
  }: Checked,
  colors: Colors,
): string[] {
  if (failure) return failureLines(name, failure, colors);
  return [
    colors.green(colors.bold(`${name} passed`)),
    keepsOwnCard
      ? `  Legal     ${plural(games, "whole game")}; it keeps its own card, so no made-up positions`
      : `  Legal     ${plural(positions, "awkward position")} and ${plural(games, "whole game")}`,
    ...(forgiven ? [`  Forgiven  ${forgivenText(forgiven)}`] : []),
    `  Speed     ${duration(secondsPerDecision ?? 0)} a move while warming up${usedSolver ? "; it uses the solver" : ""}`,
    ...(repeats === null
      ? [`  Repeats   not tried, since it is slow. It was asked for ${plural(moves, "move")}`]
      : repeats
        ? ["  Repeats   yes, the same game gets the same moves"]
        : wrap(UNREPEATABLE, "  Repeats   ", " ".repeat(12)).map(colors.yellow)),
    ...warnings.flatMap((warning) => wrap(printable(warning), "  Warning   ", " ".repeat(12)).map(colors.yellow)),
  ];
}
