// Says which bots play. With STALL set, the last one waits, so that the run can be stopped there.
export default ({ params }) => ({
  decide({ round, choices }) {
    if (round === 1) console.log(`${params.id} plays`);
    while (process.env.STALL && params.id === "e");
    return { score: choices[0].category };
  },
});
