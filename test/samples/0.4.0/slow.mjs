export default () => ({
  async decide({ choices, game }) {
    if (process.env.HANG && game === 3) await new Promise(() => {});
    if (process.env.HANG) await new Promise((done) => setTimeout(done, 150));
    else console.error(`asked in game ${game}`);
    return { score: choices[0].category };
  },
});
