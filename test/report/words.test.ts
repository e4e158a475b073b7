import { expect, test } from "vitest";
import { parseAgents } from "../../build/bots/spec.js";
import { resultPage } from "../../build/report/run/files.js";
import { headline } from "../../build/report/run/headline.js";
import { shareText } from "../../build/report/run/tables.js";
import { match } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { sandbox } from "../support/cli";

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
  const page = resultPage(result);
  expect(page).toMatch(/60 for each pair.*By share of games won.*Who beats whom/s);
  expect(page).not.toMatch(/>[−-]\d+<\/text>|\+0\.00 ±/);
});

test("agents with equal figures are level, and neither leads", async () => {
  const result = await match({ agents: ["greedy", "heuristic"], rules: "basic", games: 60, seed: 1 });
  for (const row of result.ranking) row.share = 0.5;
  expect(headline(result)).toMatch(/are level at the top, with a share of games won of 50\.00%\.$/);
});

test("a few games get no histogram, percentiles or conditions", async () => {
  const box = sandbox();
  const shown = async (games) =>
    (await box.run(`bench --agent greedy --rules basic --seed 7 --games ${games} --review --out ${games}`)).stdout +
    box.read(`${games}/report.html`);
  const [few, many] = [await shown(8), await shown(200)];
  for (const sign of ["Scores, from", "Score distributions", "50%", "mostly when"])
    expect([
      sign,
      few.replace(/<style>.*<\/style>|style="[^"]*"|x\d?="[^"]*"/gs, "").includes(sign),
      many.includes(sign),
    ]).toEqual([sign, false, true]);
});

test("a reviewed round robin of three fits 24 rows, and its page has each costly move's position", async () => {
  const box = sandbox({ "small.json": '{"extends":"basic","boxes":["sixes","large-straight","chance"]}' });
  const { stdout } = await box.run(
    "match --agent greedy heuristic optimal --rules small.json --seed 7 --games 60 --review --out o",
  );
  expect(stdout.split("\n").length).toBeLessThan(24);
  const text = box.read("o/report.html").replace(/<[^>]*>/g, "");
  expect(text).toMatch(/Gave up .*? rolls? left and (an empty card|only .*? (open|filled))/);
  expect(text).toContain("? too close to call");
});

test("a stopped run says the same on its page as in its record", async () => {
  const box = sandbox();
  const { stopped } = await match({ agents: ["greedy", "random"], out: box.path("o"), signal: AbortSignal.abort() });
  expect(stopped.command).toContain("--resume");
  expect(box.read("o/report.html").replace(/<[^>]*>/g, "")).toMatch(/Stopped after 0 of 100,000 games.*--resume/);
});

test("many parameters give a name that can be read, and that tells twins apart", async () => {
  const box = sandbox({ "llm.mjs": moduleBot() });
  const names = (...params) =>
    parseAgents(params.map((each) => `${box.path("llm.mjs")}:${each}`)).map(({ name }) => name);
  expect(names("url=http://localhost:8080/v1,model=small")).toEqual(["llm:model=small,…"]);
  const shared = "first_parameter=1,second_parameter=2";
  expect(names(`${shared},last=1`, `${shared},last=2`)).toEqual(["llm:last=1,…", "llm:last=2,…"]);
});
