// Written by yahtzee-sim tips. The first tip that applies is followed.
// yahtzee-sim name: greedy+tips
// It averages 75.0 under small (4 boxes, bonus 35 at 30, no Joker).
import type { Action, Agent, AgentSetup, View } from "yahtzee-sim";
import { greedy as original } from "yahtzee-sim";

function tipFor({ dice, rollsLeft, open, choices }: View): Action | undefined {
  // A box pays -1 here if the dice may not go in it.
  const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"] as const;
  const alike = (face: number) => dice.filter((die) => die === face);
  const commonestOf = (faces: number[]) => faces.reduce((a, b) => (alike(b).length >= alike(a).length ? b : a), 0);
  const openDice = dice.filter((face) => open.includes(UPPER[face - 1]));
  const openFace = commonestOf(openDice);
  const openAlike = alike(openFace).length;
  const pays = (box: string) => choices.find(({ category }) => category === box)?.points ?? -1;
  const upper = UPPER.filter((box) => pays(box) >= 0);
  const surplus = (box: (typeof UPPER)[number]) => pays(box) - 3 * (UPPER.indexOf(box) + 1);
  const bestUpper = upper.reduce((a, b) => (surplus(b) > surplus(a) ? b : a), upper[0]);

  // If no rolls are left, Chance is open and an open face shows at least three
  // times, score the upper box that falls least short.
  if (rollsLeft === 0 && open.includes("chance") && openAlike >= 3 && upper.length > 0)
    return { score: bestUpper };
}

export default function create(setup: AgentSetup): Agent {
  const agent = original(setup);
  return {
    decide(view) {
      // The original is asked every time, as it was when the tips were measured.
      const tip = tipFor(view);
      const own = agent.decide(view);
      return own instanceof Promise ? own.then((action) => tip ?? action) : (tip ?? own);
    },
  };
}

// For the next round of tips, unless you edit this file: {"version":1,"kind":"built-in","program":"greedy","params":{},"tips":[["score the upper box that falls least short|","an open face shows at least three times","Chance is open","no rolls are left"]],"sha256":"45c227510b98ac2f"}
