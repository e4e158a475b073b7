import { expect, test } from "vitest";
import { headline } from "../../build/report/headline.js";
import { reportPage } from "../../build/report/html/page.js";
import { shareText } from "../../build/report/tables.js";
import { match } from "../../dist/index.js";

test("a share's interval never passes 0 or 100%", () => {
  expect(
    [
      { share: 1, ci95: [0.9878, 1] },
      { share: 0.5, ci95: [0.49, 0.51] },
    ].map(shareText),
  ).toEqual(["100.00% (98.78–100.00)", "50.00% ± 1.00"]);
});

test("a round robin's page says who leads and by what, and has a cross table and a possible axis", async () => {
  const result = await match({ agents: ["greedy", "random", "twin=greedy"], rules: "basic", games: 60, seed: 1 });
  expect(headline(result)).toMatch(
    /^greedy and twin played identically, and lead with a share of games won of 75\.00%/,
  );
  const page = reportPage(result);
  expect(page).toMatch(/60 games for each pair.*By share of games won.*Who beats whom/s);
  expect(page).not.toMatch(/>[−-]\d+<\/text>|\+0\.00 ±/);
});
