import { toCsv } from "../report/games-csv.js";
import { recordFiles } from "../report/html/print.js";
import { verdictWord } from "./changes.js";
import { type ComparedRuns, sinceFirst } from "./record.js";
import { comparedReport } from "./report.js";

const HEADINGS =
  "agent run path games status mean ci95_low ci95_high luck_free_mean luck_free_ci95_low luck_free_ci95_high change verdict " +
  "share share_ci95_low share_ci95_high since_run before after method opponents changed_opponents moves bad_answers random_moves";

function runsCsv({ runs, comparisons }: ComparedRuns): string {
  const rows = runs.flatMap(({ path, games, complete, agents }, run) => {
    const changes = sinceFirst(comparisons, run);
    return agents.map(({ name, failure, mean, ci95, luckFree, share, forgiven }) => {
      const change = changes.find((each) => each.agents[1] === name);
      const status = failure ? "failed" : complete ? "complete" : "incomplete";
      const means = [mean, ci95?.[0], ci95?.[1], luckFree?.mean, luckFree?.ci95?.[0], luckFree?.ci95?.[1]];
      const judged = [change && 0 - change.difference, change && verdictWord(change)];
      const shares = [share?.share, share?.ci95?.[0], share?.ci95?.[1]];
      const compared = [change && change.runs[0] + 1, change?.means[0], change?.means[1], change?.method];
      const opponents = [change?.opponents?.join(" | "), change?.changedOpponents?.join(" | ")];
      return [
        name,
        run + 1,
        path,
        games,
        status,
        ...means,
        ...judged,
        ...shares,
        ...compared,
        ...opponents,
        forgiven?.moves,
        forgiven?.badAnswers,
        forgiven?.randomMoves,
      ];
    });
  });
  return toCsv([HEADINGS.split(" "), ...rows]);
}

export const comparedFiles = (compared: ComparedRuns): Record<string, string> => ({
  "runs.csv": runsCsv(compared),
  ...recordFiles(compared, comparedReport(compared)),
});
