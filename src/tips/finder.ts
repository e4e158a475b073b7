/** The course of a search for tips. A study only proposes changes, and play on fresh dice decides. */

import type { Side } from "../analysis/played.js";
import { luckFreeMeans, scoreAndLuck } from "../analysis/tries.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Deals } from "../job/job.js";
import { fittedPars, type Pars } from "./pars.js";
import { additions, cuts, revised, revisions, simplified, type Tips } from "./proposals.js";
import type { Study } from "./study.js";
import type { Tip } from "./tip.js";
import type { TipTrials } from "./trials.js";

/** As shares of the games of the final test. */
const STUDY = 0.2;
const FIRST_HEAT = 0.05;
const ORDERING = 0.03;
/** So that a slope can be fitted, however few the games of the final test. */
const FEWEST_GAMES = 20;

const POLISHING = 0.4;
const POLISHING_ROUNDS = 2;

const ADDITIONS = 10;
const REVISIONS = 6;
const CUTS = 3;

/** Rounds that add one tip too many and then drop the least useful, which may be an early one that is now outdone. */
export const extraRounds = (count: number): number => Math.ceil(count / 2);

export class TipFinder {
  rounds = 0;
  /** The games before this are kept for the final test. */
  private nextGame: number;

  constructor(
    private readonly trials: TipTrials,
    private readonly count: number,
    private readonly games: number,
    /** It starts with those of an earlier search, and `count` includes them. */
    public tips: Tips,
  ) {
    this.nextGame = games + 1;
  }

  /** Leaves `tips` in the order in which they are tried. */
  async search(): Promise<void> {
    const wanted = this.count - this.tips.length;
    for (let idle = 0; idle < 2 && this.rounds < wanted + extraRounds(wanted); this.rounds++) {
      const before = this.tips;
      const study = await this.revise();
      const longer = additions(study, this.tips, ADDITIONS);
      const [best] = await this.race([this.tips, ...longer]);
      const fitting = cuts(study, best, this.count).slice(0, CUTS);
      [this.tips] = fitting[0] === best ? fitting : await this.race([this.tips, ...fitting]);
      idle = this.tips === before ? idle + 1 : 0;
    }
    if (this.tips.length === 0) return;
    await this.revise();
    await this.study();
    for (let round = 0; round < POLISHING_ROUNDS; round++) await this.polishPars();
  }

  /** The order in which to adopt the tips: each time, the one that adds most to those before it. */
  async order(): Promise<Tips> {
    const adopted: Tip[] = [];
    for (let left = this.tips; left.length > 0; left = left.filter((tip) => !adopted.includes(tip))) {
      const lists = left.map((next) => this.tips.filter((tip) => tip === next || adopted.includes(tip)));
      const means = left.length > 1 ? this.means(await this.trials.play(lists, this.deals(ORDERING))) : [0];
      adopted.push(left[means.indexOf(Math.max(...means))]);
    }
    return adopted;
  }

  /** Studies the tips as they stand. */
  look(): Promise<Study> {
    return this.trials.study(this.tips, this.deals(STUDY));
  }

  /** As `look`, and takes out whatever is idle. */
  private async study(): Promise<Study> {
    const study = await this.look();
    const { trials } = this;
    this.tips = simplified(study, this.tips);
    if (trials.pars) trials.pars = fittedPars(tablesFor(trials.lineup.rules), study, trials.pars);
    return study;
  }

  /** A study fits the pars to perfect play in later turns. This tries each a point up and down in the sheet's own play. */
  private async polishPars(): Promise<void> {
    const { trials } = this;
    const { pars } = trials;
    if (!pars) return;
    const meansOf = async (all: Pars[], share: number): Promise<number[]> =>
      this.means(
        await trials.play(
          all.map(() => this.tips),
          this.deals(share),
          all,
        ),
      );
    const moved = pars.flatMap((par, box) => [par + 1, Math.max(0, par - 1)].map((other) => pars.with(box, other)));
    const [base, ...means] = await meansOf([pars, ...moved], POLISHING);
    const gaining = [...moved.keys()]
      .filter((at) => means[at] > Math.max(base, means[at ^ 1]))
      .sort((a, b) => means[b] - means[a]);
    const withBest = (count: number): Pars =>
      gaining.slice(0, count).reduce((all, at) => all.with(at >> 1, moved[at][at >> 1]), pars);
    const joined = [0, 1, 2, 4, gaining.length].map(withBest);
    const finals = await meansOf(joined, 2 * POLISHING);
    trials.pars = joined[finals.indexOf(Math.max(...finals))];
  }

  private async revise(): Promise<Study> {
    const study = await this.study();
    const { tips } = this;
    const all = revisions(study, tips, this.count).slice(0, REVISIONS);
    if (all.length === 0) return study;
    const lists = [tips, ...all.map((revision) => revised(tips, revision))];
    const [base, ...means] = this.means(await this.trials.play(lists, this.deals(2 * FIRST_HEAT)));
    const gaining = [...all.keys()].filter((at) => means[at] > base).sort((a, b) => means[b] - means[a]);
    // The best revision alone, then with the next best, and so on.
    const joined = gaining.map((_, last) =>
      gaining.slice(0, last + 1).reduce((list, at) => revised(list, all[at]), tips),
    );
    [this.tips] = await this.race([
      tips,
      ...joined.filter((list) => study.vocabulary.wordsOver(list, this.count) === 0),
    ]);
    return study;
  }

  /** Plays all the lists on the same dice, and then the better half on twice as many, until one is left. */
  private async race(lists: readonly Tips[]): Promise<Tips[]> {
    let field = lists.map((tips) => ({ tips, sides: [] as Side[] }));
    for (let share = FIRST_HEAT * (lists.length > 3 ? 1 : 3); field.length > 1; share *= 2) {
      const played = await this.trials.play(
        field.map(({ tips }) => tips),
        this.deals(share),
      );
      for (const [at, sides] of played.entries()) field[at].sides.push(...sides);
      const means = this.means(field.map(({ sides }) => sides));
      const ranks = [...field.keys()].sort((a, b) => means[b] - means[a]);
      field = ranks.slice(0, Math.floor(field.length / 2)).map((at) => field[at]);
    }
    return field.map(({ tips }) => tips);
  }

  private means(played: readonly Side[][]): number[] {
    return luckFreeMeans(played.map(scoreAndLuck)) as number[];
  }

  private deals(share: number): Deals {
    const deals = { first: this.nextGame, count: Math.max(FEWEST_GAMES, Math.ceil(share * this.games)) };
    this.nextGame += deals.count;
    return deals;
  }
}
