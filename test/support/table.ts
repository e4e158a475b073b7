import { createGame, optimal } from "../../dist/index.js";

/** The moves of a dealt game, to be typed or tapped in as real dice. Every fourth turn is scored at once, and so has mistakes. */
export function movesOf(options) {
  const game = createGame(options);
  const best = optimal(game);
  const moves = [];
  while (!game.over) {
    const view = game.view();
    const action = view.round % 4 === 0 ? { score: view.choices[0].category } : best.decide(view);
    moves.push({ ...view, action });
    game.step(action);
  }
  return moves;
}

export const typed = (action) =>
  "score" in action ? action.score : action.keep.length > 0 ? `keep ${action.keep.join(" ")}` : "reroll all";
