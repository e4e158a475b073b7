import { command, cost, here, row, words } from "./measure.js";

const halfWidth = ([low, high]) => (high - low) / 2;
const percent = ({ share, ci95 }) => `${(100 * share).toFixed(2)}% ± ${(100 * halfWidth(ci95)).toFixed(2)}`;

async function reviewed(label, agent, games) {
  const run = await command(1, ["match", "--agent", agent, ...words(`optimal --review --seed 7 --games ${games}`)]);
  const [pair] = run.result.pairs;
  const fewer = (halfWidth(pair.ci95) / halfWidth(pair.review.ci95)) ** 2;
  row(label, `${cost(run)}, share ${percent(pair.review)}, ${fewer.toFixed(0)} times fewer games`);
}

await reviewed("tactical and optimal, 5,000 games reviewed", "tactical", 5000);
await reviewed("the same with tactical:endgame=3", "tactical:endgame=3", 5000);
await reviewed("the same with examples/to-win.ts", here("../examples/to-win.ts"), 5000);

const endgame = "--open ls,y,c --upper 63 --total 200 --opponent";
const theirs = "1s=3,2s=6,3s=9,4s=12,5s=15,3k=20,fh=25,ss=30,ls=40,y=50";
row("advise with three boxes each", cost(await command(5, words(`advise 13446 --rolls-left 2 ${endgame} ${theirs}`))));

const risky = `${here("bots/risky.mjs")}:risk=3`;
const tuning = await command(1, ["tune", "--agent", risky, ...words("--param risk=-4..4 --against optimal --seed 7")]);
const { difference, ci95 } = tuning.result.confirmation;
row(
  "tune risky.mjs from risk=3, against optimal",
  `${cost(tuning)}, risk=${tuning.result.best.params.risk}, gains ${percent({ share: difference, ci95 })}`,
);

const line = "match --agent tactical optimal --games 200000";
const run = await command(1, words(`${line} --seed 7`));
row(line, `${cost(run)}, share ${percent(run.result.pairs[0])}`);
