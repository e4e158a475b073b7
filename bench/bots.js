import { command, cost, here, rate, row } from "./measure.js";
import { warmSeconds } from "./task.js";

row("trivial module, warm, one thread", rate(50_000, await warmSeconds(here("bots/sixes.mjs"), 50_000, { runs: 10 })));
row("planner module (par-bot), warm, one thread", rate(2000, await warmSeconds(here("../examples/par-bot.ts"), 2000)));

const starter = ["match", "--agent", here("../examples/starter.ts"), "optimal", "--games", "1e5"];
row("the starter against optimal, 100,000 games", cost(await command(3, starter)));

const classOf = (size) => Array.from({ length: size }, (_, at) => `bot${at}=${here("bots/sixes.mjs")}`);
const one = await command(3, ["bench", "--agent", ...classOf(1)]);
const forty = await command(1, ["bench", "--agent", ...classOf(40)]);
row("trivial module, 100,000 games, whole command", cost(one));
row("a class of 40 such modules", `${cost(forty)}, ${(forty.seconds / one.seconds).toFixed(0)} × one`);

const python = await command(3, ["bench", "--agent", here("bots/sixes.py"), "--games", "20000"]);
row("trivial Python bot, 20,000 games, whole command", `${rate(20_000, python.seconds)}, ${cost(python)}`);
