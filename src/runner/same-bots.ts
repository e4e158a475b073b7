/**
 * Checks that the bots of a resumed run are those that played its stored games, by playing the first of them again.
 * Hashes have already vouched for the files that we know of, but a bot may load its weights from anywhere.
 */

import { scoresByDeal, type Tally } from "../analysis/tally.js";
import { seatsOf } from "../bots/task.js";
import { range, sum } from "../common/numbers.js";
import { rotationsOf } from "../engine/seating.js";
import { entriesOf, gamesPerDeal, hasBot, hasModel, isSlow, type Job } from "../job/job.js";
import { cannotResume } from "../store/checkpoint.js";
import type { Log } from "../store/log.js";
import type { Executor } from "./executor.js";
import { unlessAborted } from "./paced.js";
import { playsInTurn } from "./turn-taking.js";

/** About how long the stored games of one entry may take to play again. */
const SECONDS_A_PASS = 1;
/** A bot that seldom moves by chance may repeat itself a few times, so a difference must hold over many passes. */
const CONFIRMING = { passes: 20, seconds: 3 };

const TOO_SLOW = "its games take too long to play again";

/** What is stored of one agent's first games. */
interface Stored {
  /** By deal, then by seat. */
  opening: number[][];
  seconds: number;
  decisions: number;
  deals: number;
}

/** A run whose bots play in turn may have all its games still in the log. */
function storedOf(job: Job, tally: Tally, { chunk }: Log, entry: number): Stored[] {
  const parts = (chunk?.tasks ?? []).filter((part) => part.entry === entry).sort((a, b) => a.task.first - b.task.first);
  return tally.sides[entry].map(({ opening = [], seconds, decisions }, place) => {
    const stored = { opening: [...opening], seconds, decisions, deals: tally.deals };
    for (const { task, result } of parts) {
      if (!("sides" in result)) continue;
      const side = result.sides[place];
      if (task.first === stored.opening.length + 1) stored.opening.push(...scoresByDeal(side, gamesPerDeal(job), 200));
      stored.seconds += side.seconds;
      stored.decisions += side.decisions;
      stored.deals += task.count;
    }
    return stored;
  });
}

/** By place in the entry: its scores as text. Undefined if an agent failed. */
async function playAgain(executor: Executor, agents: number[], count: number): Promise<string[] | undefined> {
  const result = await executor.run({ seats: seatsOf(agents), first: 1, count });
  return "sides" in result ? result.sides.map((side) => String(scoresByDeal(side, rotationsOf(agents)))) : undefined;
}

/** By place in the entry: why that agent cannot be checked, or undefined if it is the same. Refuses one that is not. */
async function checkEntry(
  job: Job,
  executor: Executor,
  agents: number[],
  stored: Stored[],
): Promise<(string | undefined)[]> {
  const forAll = (why: string): string[] => agents.map(() => why);
  if (stored[0].opening.length === 0) return forAll("an earlier release saved its games");
  if (stored.some(isSlow)) {
    return forAll(TOO_SLOW);
  }
  const secondsADeal = sum(stored.map(({ seconds, deals }) => seconds / deals));
  const count = Math.min(stored[0].opening.length, Math.ceil(SECONDS_A_PASS / secondsADeal));
  const first = await playAgain(executor, agents, count);
  if (!first) return forAll("one of its stored games failed when it was played again");
  const differing = range(agents.length).filter(
    (place) => first[place] !== String(stored[place].opening.slice(0, count)),
  );
  if (differing.length === 0) return [];
  const deadline = performance.now() + 1000 * CONFIRMING.seconds;
  for (let pass = 0; pass < CONFIRMING.passes && (pass === 0 || performance.now() < deadline); pass++) {
    const again = await playAgain(executor, agents, count);
    if (String(again) === String(first)) continue;
    return agents.map((_, place) => (differing.includes(place) ? "its games do not repeat" : undefined));
  }
  const suspects = agents.filter((agent) => hasBot(job, [agent]));
  const changed = suspects.filter((agent) => differing.includes(agents.indexOf(agent)));
  const names = [...new Set(changed.length > 0 ? changed : suspects)]
    .map((agent) => job.agents[agent].name)
    .join(" or ");
  throw cannotResume(
    `${names} no longer plays its stored games as it did, so it or something that it loads has changed`,
  );
}

/** Refuses a bot that has changed, and notes in the tally those that cannot be checked. */
export async function checkSameBots(
  job: Job,
  tally: Tally,
  log: Log,
  executor: Executor,
  signal?: AbortSignal,
): Promise<void> {
  // An earlier note that a bot could not be checked is dropped if no games have been saved since.
  const notes = (tally.unchecked ?? []).filter(({ deals }) => deals < tally.deals || !log.isEmpty);
  const seen = new Set(tally.deals === 0 && !log.chunk ? log.answers.map(({ agents, place }) => agents[place]) : []);
  for (const agent of seen) if (!hasModel(job, [agent])) notes.push({ agent, deals: 0, why: TOO_SLOW });
  for (const [entry, agents] of entriesOf(job).entries()) {
    // To play a language model's games again would buy its answers twice.
    if (hasModel(job, agents)) continue;
    const bots = [...new Set(agents)].filter((agent) => hasBot(job, [agent]) && !seen.has(agent));
    if (bots.length === 0 || agents.some((agent) => tally.faults[agent])) continue;
    const stored = storedOf(job, tally, log, entry);
    if (stored[0].deals === 0) continue;
    const reasons = await unlessAborted(checkEntry(job, executor, agents, stored), signal);
    if (!reasons) return;
    if (playsInTurn(job)) executor.release?.(agents);
    for (const agent of bots) {
      seen.add(agent);
      const why = reasons[agents.indexOf(agent)];
      if (why) notes.push({ agent, deals: tally.deals, why });
    }
  }
  tally.unchecked = notes;
}
