import type { Checked } from "../../analysis/record.js";
import { quote } from "../../common/text.js";
import type { Block, Fact } from "../blocks.js";
import { failureBlock } from "../failure.js";
import { duration, forgivenText, plural } from "../format.js";

const UNREPEATABLE =
  "no, so a seed will not reproduce its runs. Draw from the setup's random() (in a process, seed a generator " +
  "with the view's agentSeed), and remember nothing between games.";

function repeatsText({ repeats, moves }: Checked): string {
  if (repeats === null) return `not tried, since it is slow. It was asked for ${plural(moves, "move")}`;
  return repeats ? "yes, the same game gets the same moves" : UNREPEATABLE;
}

export function checkBlock(checked: Checked): Block {
  const { name, failure, forgiven, refused, secondsPerDecision, usedSolver, warnings = [] } = checked;
  if (failure) return failureBlock(name, failure);
  const games = plural(checked.games, "whole game");
  const legal = checked.keepsOwnCard
    ? `${games}; it keeps its own card, so no made-up positions`
    : `${plural(checked.positions, "awkward position")} and ${games}`;
  const rows: (Fact | undefined)[] = [
    ["Legal", legal],
    forgiven && ["Forgiven", forgivenText(forgiven)],
    refused && ["Such as", `${quote(refused.answer)}: ${refused.why}`],
    [
      "Speed",
      `${duration(secondsPerDecision ?? 0)} a move while warming up${usedSolver ? "; it uses the solver" : ""}`,
    ],
    ["Repeats", repeatsText(checked)],
    ...warnings.map((warning): Fact => ["Warning", warning]),
  ];
  const facts: Block = { kind: "facts", rows: rows.filter((row) => row !== undefined) };
  return { kind: "group", title: `${name} passed`, tone: "good", blocks: [facts] };
}
