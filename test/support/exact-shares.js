/** Each seat's share of the wins, where the seats ignore each other and end on scores with these distributions. */
export function exactShares(distributions) {
  const chance = (distribution, test) =>
    distribution.filter(({ score }) => test(score)).reduce((all, { probability }) => all + probability, 0);
  return distributions.map((own, seat) => {
    let share = 0;
    for (const { score, probability } of own) {
      // By how many others end level with it, while the rest end below.
      let ties = [1];
      for (const other of distributions.toSpliced(seat, 1)) {
        const [below, level] = [chance(other, (each) => each < score), chance(other, (each) => each === score)];
        ties = [...ties, 0].map((was, count) => was * below + (ties[count - 1] ?? 0) * level);
      }
      share += probability * ties.reduce((all, each, count) => all + each / (count + 1), 0);
    }
    return share;
  });
}
