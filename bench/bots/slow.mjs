// Keeps a core busy for a millisecond over every move.
import sixes from "./sixes.mjs";

export default () => ({
  decide(view) {
    for (const until = performance.now() + 1; performance.now() < until; );
    return sixes().decide(view);
  },
});
