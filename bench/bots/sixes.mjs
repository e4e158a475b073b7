export default () => ({
  decide(view) {
    if (view.rollsLeft > 0) return { keep: view.dice.filter((face) => face === 6) };
    return { score: view.choices[0].category };
  },
});
