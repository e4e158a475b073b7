import { readdirSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { advise, greedy, playGame } from "../../dist/index.js";
import { expectRefusal, has, MAIN, ROOT, sandbox, until } from "../support/cli";
import { movesOf, typed } from "../support/table";

const play = (box, args, lines) => box.run(`play ${args}`, { input: lines.map((line) => `${line}\r\n`).join("") });
const MOVES = movesOf({ seed: 7 });
const PAD = [
  "ones 3",
  "Twos=6",
  "threes: 9",
  "yahtzee 50",
  "yahtzee bonus",
  "4s 20",
  "fives 15",
  "sixes 18",
  "3 of a kind 22",
  "4k x",
  "full house 25",
  "ss 30",
  "ls 0",
  "chance 21",
];

test("real dice give the totals and the review of the same dice dealt, beside a bot that rolls its own", async () => {
  const [real, dealt] = [sandbox(), sandbox()];
  const { stdout } = await play(
    real,
    "--real-dice --bot greedy --seed 9",
    MOVES.flatMap(({ dice, action }) => [dice.toReversed().join(" "), typed(action)]),
  );
  await play(
    dealt,
    "--seed 7",
    MOVES.map(({ action }) => typed(action)),
  );
  const [{ players, optimalMean }, same] = await Promise.all([real.json("review"), dealt.json("review")]);
  // With an opponent, the last turns are graded by the chance of winning.
  const inPoints = ({ mistakes, decisions, ...rest }) => [rest, decisions.map(({ grading, ...each }) => each)];
  expect(inPoints(players[0])).toEqual(inPoints(same.players[0]));
  expect(players[0].total).toBeCloseTo(optimalMean + players[0].luck - players[0].loss, 2);
  const lossOf = ({ dice, rollsLeft, card, yahtzeeBonus, action }) =>
    advise(dice, { rollsLeft, card, yahtzeeBonus }).find((move) => typed(move.action) === typed(action)).loss;
  expect(
    players[0].decisions
      .map(({ loss }) => loss)
      .sort((a, b) => b - a)
      .slice(0, 3),
  ).toEqual(
    MOVES.map(lossOf)
      .sort((a, b) => b - a)
      .slice(0, 3),
  );
  expect(players[1].total).toBe((await playGame([greedy, greedy], { seed: 9 }))[1].total);
  expect(stdout).toContain("A game with real dice sets no high score");
});

test("a score pad adds the bonuses, takes back a slip after the end, and its review says what it skips", async () => {
  const box = sandbox();
  const { stdout } = await play(box, "--real-dice", [...PAD, "undo", "chance 12", "n"]);
  expect(stdout.match(/You scored \d+/g)).toEqual(["You scored 354", "You scored 345"]);
  expect(readdirSync(box.path("data/yahtzee-sim/finished"))).toHaveLength(1);
  expect((await box.run("review")).stdout).toMatch(
    /scored 345\n {2}The review skips turns 1 to 13, which were written on the score pad/,
  );
  expect((await box.json("list high-scores")).highScores).toEqual([]);
});

test("the new dice are enough after a keep, a keep left unsaid is not held against anyone, and a resume awaits the dice", async () => {
  const box = sandbox();
  await play(box, "--real-dice", ["66123", "keep 6 6", "quit"]);
  // The 2 is in both of the last two rolls, but was surely rolled again.
  const { stdout } = await play(box, "--resume", ["6 2 4", "66625", "sixes", "11112", "r", "fours 12"]);
  expect(stdout).toMatch(/Roll 2 of 3: \[6\] \[6\] \? \? \?.*scores 18 in Sixes.*scores 12 in Fours/s);
  const [file] = readdirSync(box.path("data/yahtzee-sim/games"));
  const { players, finished } = await box.json(["review", box.path(`data/yahtzee-sim/games/${file}`)]);
  expect([finished, players[0].decisions.map(({ action }) => typed(action))]).toEqual([
    false,
    ["keep 6 6", "keep 6 6 6", "sixes"],
  ]);
  expect(players[0]).toMatchObject({ assumedKeeps: 1, skippedTurns: [2] });
});

test("known dice decide the points and the Joker, and the coach judges a keep that was left unsaid", async () => {
  const { stdout } = await play(sandbox(), "--real-dice --coach", [
    "y 50",
    "44444",
    "ls 40",
    "fours 20",
    "55512",
    "12346",
  ]);
  expect(stdout).toMatch(/forced Joker must go in fours.*plus a Yahtzee bonus of 100. Total: 170.*cost at least/s);
});

test("each slip with real dice gets its own message, and costs nothing", async () => {
  const slips = [
    ["undo", /nothing to take back/],
    ["1234", /five dice, not 4/],
    ["12347", /1 to 6, not 7/],
    ["hint", /needs the dice/],
    ["chance", /give the box's points/],
    ["chanse 20", /chance/],
    ["twos 5", /can hold 0, 2, 4/],
    ["yahtzee bonus", /needs 50 in the yahtzee box/],
    ["bonus 35", /upper bonus is added for you/],
    ["66123", /Roll 1 of 3: 6 6 1 2 3/],
    ["chance 17", /pay 18 in Chance, not 17/],
    ["yahtzee bonus", /dice are known/],
    ["keep 6 6", /3 new dice/],
    ["12345", /You kept 6 6/],
    ["12", /3 new dice, or all five; not 2/],
    ["ones 3", /scores 3 in Ones/],
    ["ones 2", /already filled/],
  ];
  const { stdout } = await play(
    sandbox(),
    "--real-dice",
    slips.map(([line]) => line),
  );
  const replies = stdout.split("Player 1 >\n").slice(1);
  for (const [at, [, message]] of slips.entries()) expect(replies[at]).toMatch(message);
});

test("undo takes back a hold for free, and a move with the bot's reply at the price of the high score", async () => {
  const [held, moved] = [sandbox(), sandbox()];
  const boxes = ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "yahtzee", "chance"];
  const [, { stdout }] = await Promise.all([
    play(held, "--rules basic", ["1", "undo", "f", "undo", ...boxes]),
    play(moved, "--rules basic --bot greedy", ["chance", "undo", ...boxes]),
  ]);
  expect((await held.json("list high-scores")).highScores).toHaveLength(1);
  expect((await moved.json("list high-scores")).highScores).toEqual([]);
  const [first, again] = stdout.match(/greedy scores.*/g);
  expect([again, stdout]).toEqual([
    first,
    expect.stringMatching(/takes back the score in Chance.*a move taken back sets no high/s),
  ]);
});

test("what a hint says can be typed, with or without its brackets", async () => {
  const [, hint] = /\n(keep.*\))/.exec((await play(sandbox(), "--seed 7", ["hint"])).stdout);
  const outputs = await Promise.all(
    [[hint], ["Keep 5,5"], ["45", "r"]].map((lines) => play(sandbox(), "--seed 7", lines)),
  );
  expect(outputs.map(({ stdout }) => /Roll 2.*/.exec(stdout)[0])).toEqual(Array(3).fill("Roll 2 of 3: 1 3 5 [5] [5]"));
});

test("review counts none of tactical's play to win as a mistake", { tags: ["slow"] }, async () => {
  const box = sandbox({
    "short.json": '{"extends": "basic", "boxes": ["sixes", "large-straight", "yahtzee", "chance"]}',
  });
  await play(box, "--real-dice --rules short.json --seed 1 --bot boss=tactical", [
    "y 50",
    "ls 40",
    "sixes 0",
    "chance 5",
  ]);
  const [, bot] = (await box.json("review")).players;
  expect([bot.playsFor, bot.loss > 1]).toEqual(["win", true]);
  expect((await box.run("review")).stdout).toMatch(/boss scored.*plays to win/s);
});

test("review opens a saved game of each version, and names what it cannot open", async () => {
  const box = sandbox({ "cut.json": '{"version":2,"rul', "later.json": '{"version":9}' });
  const old = join(ROOT, "test/samples/v1/data/yahtzee-sim/games");
  expect((await box.json(["review", join(old, readdirSync(old)[0])])).players[0].decisions.length).toBeGreaterThan(0);
  const { players } = await box.json(["review", join(ROOT, "test/samples/v2/game.json")]);
  expect(players[0]).toMatchObject({ name: "Ann", total: 188, skippedTurns: [2, 3], assumedKeeps: 1 });
  expectRefusal(await box.run("review"), /no finished game/);
  expectRefusal(await box.run("review cut.json"), /cut.json is damaged/);
  expectRefusal(await box.run("review later.json"), /later release/);
  expectRefusal(await box.run("review gone.json"), /no such file/);
});

test.runIf(process.platform === "linux" && has("script"))(
  "on 80×24, the card, the coach and a bot's whole turn are in view at the prompt",
  { tags: ["slow"] },
  async () => {
    const command = `stty rows 24 cols 80; "${process.execPath}" "${MAIN}" play --seed 7 --coach --bot greedy --bot heuristic:chance=22 --name Ann`;
    const running = sandbox().launch("script", ["-qec", command, "/dev/null"], { TERM: "xterm", NO_COLOR: "1" });
    const frame = () => stripVTControlCharacters(running.stdout.split("\x1b[1;1H").at(-1)).split("\r\n");
    await until(() => frame().at(-1).includes("Ann >"));
    running.child.stdin.write("ones\n");
    await until(() => frame()[0].includes("Ann · Turn 2") && frame().at(-1).includes("Ann >"));
    expect([frame().length <= 24, frame().filter((line) => line.length > 80)]).toEqual([true, []]);
    expect(frame().join("\n")).toMatch(
      /1 Ones +2 .*Grand total +2 +30.*Ann scores 2.*Coach: that cost.*greedy: 33456 keep 3456.*30 in Small straight.*heuristic:cha…: .*●/s,
    );
    running.child.stdin.write("quit\n");
    expect((await running.done).code).toBe(0);
  },
);

test("a Yahtzee bonus needs points that five alike make, and four dice are one too few", async () => {
  const { stdout } = await play(sandbox(), "--real-dice", [
    "yahtzee 50",
    "yahtzee bonus",
    "fives 22",
    "fives 25",
    "12666",
    "1245",
  ]);
  expect(stdout).toMatch(/Five alike cannot make 22.*scores 25 in Fives.*one is missing/s);
});

test.runIf(process.platform === "linux" && has("script"))(
  "at a keyboard, the Yahtzee key does not confirm a zero",
  async () => {
    const running = sandbox().launch("script", ["-qec", `"${process.execPath}" "${MAIN}" play --seed 7`, "/dev/null"], {
      TERM: "dumb",
    });
    running.child.stdin.write("r\nr\nf\nY\nn\nquit\n");
    const { stdout } = await running.done;
    expect([/Write 0.*yes in full/s.test(stdout), stdout.includes("scores 0")]).toEqual([true, false]);
  },
);
