import { makeJob } from "../build/runner/options.js";
import { LocalExecutor } from "../build/runner/threads/local-executor.js";
import { best } from "./measure.js";

/** Seconds for one warm thread to play and tally `games` games that it has not seen before. */
export async function warmSeconds(agent, games, { rules, warmUp = 1, runs = 5 } = {}) {
  const pool = new LocalExecutor(
    await makeJob("bench", { agents: [agent], games: games * (warmUp + runs), rules, seed: "bench" }),
    1,
  );
  const count = Math.min(games, 25_000);
  let first = 1;
  const play = async () => {
    for (const last = first + games; first < last; first += count)
      await pool.run({ seats: [{ agent: 0 }], first, count });
  };
  await best(warmUp, play);
  return best(runs, play).finally(() => pool.close());
}
