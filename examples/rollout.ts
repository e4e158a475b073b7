// Monte Carlo: tries each hold on imagined dice, and makes the one that did best. ./rollout.ts:samples=50 thinks harder.
import { type Agent, type AgentSetup, type Choice, score, type View } from "yahtzee-sim";

const richest = (choices: Choice[]) => choices.reduce((a, b) => (b.points > a.points ? b : a));

/** Every distinct set of dice that could be kept, short of all five. */
function holds(dice: number[]): number[][] {
  const all = Array.from({ length: 31 }, (_, bits) => dice.filter((_, die) => (bits >> die) & 1));
  return [...new Map(all.map((keep) => [keep.join(), keep])).values()];
}

export default function create({ rules, params, random }: AgentSetup): Agent {
  const samples = Number(params.samples ?? 20);

  /** The mean of the best box after one reroll. Each hold meets the same imagined dice, which cuts the noise. */
  function rollOut(keep: number[], throws: number[][], { open }: View): number {
    const points = throws.map((thrown) => {
      const choices = score([...keep, ...thrown.slice(keep.length)], { rules });
      return Math.max(0, ...choices.filter(({ category }) => open.includes(category)).map((choice) => choice.points));
    });
    return points.reduce((a, b) => a + b) / samples;
  }

  return {
    decide(view) {
      const now = richest(view.choices);
      if (view.rollsLeft === 0) return { score: now.category };
      const throws = Array.from({ length: samples }, () => view.dice.map(() => 1 + Math.floor(random() * 6)));
      const tried = holds(view.dice).map((keep) => ({ keep, mean: rollOut(keep, throws, view) }));
      const best = tried.reduce((a, b) => (b.mean > a.mean ? b : a));
      return best.mean > now.points ? { keep: best.keep } : { score: now.category };
    },
  };
}
