// Ways in which a model may give a move. Each takes the move in our words, the action, and the dice.
const faces = ({ keep }) => keep;
const title = (box) => box.replaceAll("-", " ").replace(/\b\w/g, (first) => first.toUpperCase());

export const WORDINGS = {
  bare: (move) => move,
  fenced: (move) => `Here is my move:\n\n\`\`\`text\n${move}\n\`\`\``,
  final: (move) => `I could score chance, or keep 1.\n\n**Final answer:** ${move}`,
  labelled: (move) => `Move: ${move}.`,
  boxed: (move) => `So the best is\n$$\\boxed{\\text{${move}}}$$`,
  tagged: (move) => `<reasoning>Keep 1? No.</reasoning>\n<answer>${move}</answer>`,
  json: (_, action) => JSON.stringify({ reason: "To score chance is a waste.", ...action }),
  bullet: (move) => `My decision\n- ${move}`,
  thought: (move) => `<think>\nreroll all\nNo, score yahtzee.</think>${move}`,
  polite: (move) => `${move}\n\nGood luck! Let me know what you roll next.`,
  sentence: (move, action) => {
    if (action.score) return `Score: ${title(action.score)}`;
    return faces(action).length > 1
      ? `I'll hold ${faces(action).slice(0, -1).join(", ")}, and ${faces(action).at(-1)}.`
      : move;
  },
  quoted: (move) => move.replace(/^(keep|score)/, '"$1"'),
};

export const inWords = ({ keep, score }) =>
  score ? `score ${score}` : keep.length ? `keep ${keep.join(" ")}` : "reroll all";
