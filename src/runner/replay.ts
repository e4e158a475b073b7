import { type Answer, slipsOf } from "../analysis/answers.js";
import { forgivenOf } from "../analysis/conduct.js";
import { replayedSeat } from "../analysis/moves.js";
import { addSlips, type Slips } from "../analysis/played.js";
import type { Replay, ReplayedSeat } from "../analysis/replay.js";
import type { RaceTurn } from "../analysis/wins/race.js";
import { raceOf } from "../analysis/wins/race.js";
import { Dealer } from "../engine/deal.js";
import { DealtGame } from "../engine/game.js";
import { tablesFor } from "../engine/rule-tables.js";
import { replayCommand } from "../job/commands.js";
import { AgentFault } from "../job/fault.js";
import { hasBot } from "../job/job.js";
import { MEAN } from "../solver/aims/mean.js";
import { RACE } from "../solver/aims/win.js";
import { judgeGame, turnOf } from "../solver/judge.js";
import { solverFor } from "../tables/stored-solvers.js";
import { withThreadedSolver } from "../tables/threaded-solver.js";
import type { Pacing } from "./paced.js";
import { paced } from "./paced.js";
import type { LocalExecutor } from "./threads/local-executor.js";

/** Plays a game with the agents in these seats, and gives the failure that ended it early, if any. */
async function playOut(
  executor: LocalExecutor,
  game: DealtGame,
  seated: number[],
  answered: Answer[][],
): Promise<Replay["failure"]> {
  const lineup = executor.setup;
  const movers = seated.map((agent) => executor.mover(agent, (answers) => answered[agent].push(...answers)));
  try {
    while (!game.over) game.apply(await movers[game.seat - 1](game));
  } catch (error) {
    if (!(error instanceof AgentFault)) throw error;
    const { agent, fault } = error;
    const seat = seated.indexOf(agent) + 1;
    const against = seated.length > 1 ? { opponents: seated.toSpliced(seat - 1, 1), seat } : undefined;
    const reproduce = replayCommand(lineup, agent, game.number, against);
    return { agent: lineup.agents[agent].name, ...fault, reproduce };
  } finally {
    await executor.close();
  }
}

function withForgiven(seat: ReplayedSeat, answers: readonly Answer[]): ReplayedSeat {
  const slips: Slips = {};
  for (const answer of answers) addSlips(slips, slipsOf(answer));
  const made = answers.filter(({ move }) => move !== undefined);
  for (const [at, decision] of seat.decisions.entries()) decision.madeBy = made[at].random ? "random" : "agent";
  return { ...seat, forgiven: forgivenOf(made.length, slips) };
}

/** Gives each decision of the seats its cost in chances of winning, and returns the race. */
function addRace(game: DealtGame, seats: ReplayedSeat[], pacing: Pacing): Promise<RaceTurn[]> {
  return withThreadedSolver(game.tables, undefined, async (solver) => {
    await paced(RACE.prepare(solver, turnOf(game.restarted())), pacing);
    const { race, moves } = raceOf(solver, game);
    for (const { seat, decisions } of seats) {
      for (const [at, { seat: _, ...raced }] of moves.filter((move) => move.seat === seat).entries())
        Object.assign(decisions[at], raced);
    }
    return race;
  });
}

/** Plays and reviews one game, with the first agent in `seat` and the others in order in the rest. It closes the executor. */
export async function replayGame(
  executor: LocalExecutor,
  number: number,
  seat: number,
  pacing: Pacing,
): Promise<Replay> {
  const { rules, seed, agents } = executor.setup;
  const seated = [...agents.keys()].slice(1).toSpliced(seat - 1, 0, 0);
  const game = new DealtGame(tablesFor(rules), new Dealer(seed, rules), number, seated.length);
  const answered = agents.map((): Answer[] => []);
  const failure = await playOut(executor, game, seated, answered);
  const solver = solverFor(rules);
  const solution = solver.solution();
  const decisions = judgeGame(solver, MEAN, game);
  const [own, ...opponents] = agents.map(({ name }, agent): ReplayedSeat => {
    const played = replayedSeat(game, decisions, seated.indexOf(agent) + 1, name);
    const forgives = executor.setup.forgive && hasBot(executor.setup, [agent]);
    return forgives ? withForgiven(played, answered[agent]) : played;
  });
  const total = failure ? null : own.total;
  const race = opponents.length > 0 && !failure ? await addRace(game, [own, ...opponents], pacing) : undefined;
  const others = opponents.length > 1 ? { opponents } : { opponent: opponents[0] };
  return { rules, seed, game: number, optimalMean: solution.optimalMean, ...own, total, ...others, race, failure };
}
