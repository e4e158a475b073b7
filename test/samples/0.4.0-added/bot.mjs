export default ({ params }) => ({
  decide({ choices, game }) {
    if (process.env.HANG === params.id && game === 3) process.kill(process.ppid, "SIGINT");
    while (process.env.HANG === params.id && game === 3);
    return { score: choices.at(params.id === "a" ? -1 : 0).category };
  },
});
