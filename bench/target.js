import { command, cost, row, words } from "./measure.js";

const SIX_FILLED = "--card ones=3,twos=6,3k=20,4k=0,fh=25,ss=30";
for (const [what, runs, line] of [
  ["advise --target 300, empty card", 2, "advise 13446 --rolls-left 2 --target 300"],
  ["advise --target 300, six boxes filled", 5, `advise 13446 --rolls-left 2 --target 300 ${SIX_FILLED}`],
  ["advise --target 2000, which is impossible", 5, "advise 13446 --rolls-left 2 --target 2000"],
  ["odds --up-to 500", 1, "odds --up-to 500"],
  ["bench --agent target:score=300, 100,000 games", 1, "bench --agent target:score=300"],
  ["exact --agent target:score=300", 1, "exact --agent target:score=300"],
]) {
  row(what, cost(await command(runs, words(line))));
}
