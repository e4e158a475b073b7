export default () => ({
  async decide({ choices, game, round, rollsLeft, refused }) {
    if (process.env.OUTAGE && game === 4 && round === 3) throw new Error("no quota");
    if (process.env.OUTAGE) await new Promise((done) => setTimeout(done, 15));
    else console.error(`asked in game ${game}`);
    if (round === 2 && rollsLeft === 2 && (game === 2 || (game === 1 && !refused))) return "pass";
    return rollsLeft === 2 ? { keep: [] } : { score: choices[0].category };
  },
});
