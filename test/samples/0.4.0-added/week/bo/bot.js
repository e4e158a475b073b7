export default ({ params }) => ({
  decide({ choices, game }) {
    if (false && game === 3) process.kill(process.ppid, "SIGINT");
    while (false && game === 3);
    return { score: choices.at(params.id === "a" ? -1 : 0).category };
  },
});
