import { availableParallelism } from "node:os";
import { Dealer } from "../build/engine/deal.js";
import { drive, oneByOne } from "../build/engine/driver.js";
import { DealtGame } from "../build/engine/game.js";
import { tablesFor } from "../build/engine/rule-tables.js";
import { getRules, greedy } from "../dist/index.js";
import { best, command, cost, rate, row, words } from "./measure.js";
import { warmSeconds } from "./task.js";

const rules = getRules();
const dealer = new Dealer("bench", rules);

const throws = new Uint16Array(1000 * dealer.perGame);
const dealing = await best(5, () => {
  for (let first = 1; first < 1e6; first += 1000) dealer.deal(1, first, 1000, throws);
});
row("dealing dice alone (the floor)", rate(1e6, dealing));

const agent = greedy({ rules });
const player = oneByOne((game) => game.step(agent.decide(game.view())));
const plain = await best(5, () => {
  for (let number = 1; number <= 20_000; number++)
    drive([new DealtGame(tablesFor(rules), dealer, number, 1)], () => player);
});
row("greedy, plain loop, one thread", rate(20_000, plain));

const fast = await warmSeconds("greedy", 1e6);
row("greedy, fast path, one thread", `${rate(1e6, fast)}, ${(fast / dealing).toFixed(1)} × the floor's time`);

let single;
for (let threads = 1; threads <= availableParallelism(); threads *= 2) {
  const run = await command(2, words(`bench --agent greedy --games 1e7 --threads ${threads}`));
  single ??= run.seconds;
  row(
    `bench --agent greedy --games 1e7 --threads ${threads}`,
    `${cost(run)}, ${(single / run.seconds).toFixed(2)} × one thread`,
  );
}
row("bench --agent greedy --games 1e6", cost(await command(7, words("bench --agent greedy --games 1e6"))));
row("bench --agent random --games 1e6", cost(await command(3, words("bench --agent random --games 1e6"))));
