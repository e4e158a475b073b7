import { writeFileSync } from "node:fs";

export default () => ({
  decide({ choices, game }) {
    writeFileSync("counts.json", String(game));
    return { score: choices[0].category };
  },
});
