import { FACE } from "./face.mjs";

export default ({ params }) => ({
  decide({ dice, rollsLeft, choices, game }) {
    if (params.id === "e" && process.env.HANG && game > 1) return new Promise(() => {});
    return rollsLeft > 0 ? { keep: dice.filter((face) => face === FACE) } : { score: choices[0].category };
  },
});
