// A page of every kind, with the names and sizes that are hardest to lay out.
const LONG = Array.from({ length: 12 }, (_, at) => `a-student-with-quite-a-long-name-${at}=heuristic:chance=${3 * at}`);
const STUDENTS = ["Ann", "Bartholomew", "Charlotte", "Dmitri", "Eve", "Farouk"];

/** Eve joins in the third week, Dmitri's bot fails in the fourth, and Bartholomew leaves after it. */
function classOf(week) {
  const present = STUDENTS.filter((name) => (name !== "Eve" || week >= 3) && (name !== "Bartholomew" || week <= 4));
  return present.map((name, at) => {
    if (name === "Dmitri" && week === 4) return "Dmitri=./broken.mjs";
    if (name === "Ann") return `Ann=${week < 4 ? "greedy" : "heuristic"}`;
    return name === "Farouk" && week === 6 ? "Farouk=greedy" : `${name}=heuristic:chance=${4 * at + week}`;
  });
}

const WEEKS = [1, 2, 3, 4, 5, 6];
const RUNS = {
  twelve: `bench --agent ${LONG.join(" ")} ./broken.mjs --games 300 --review --seed 7`,
  few: "bench --agent greedy --games 8 --review --seed 7",
  exact: "exact --agent greedy optimal --rules basic",
  pair: "match --agent greedy optimal --games 100 --review --rules basic --seed 7",
  eight: `match --agent ${LONG.slice(0, 6).join(" ")} greedy optimal --games 200 --rules basic --seed 7`,
  odds: "odds --open sixes,ls,y,c --upper 48 --total 130",
  tune: "tune --agent heuristic --param chance=0..30 --games 3000 --rules basic --seed 7",
  tips: "tips --agent greedy --count 2 --games 500 --rules basic --seed 7",
  sheet: "tips --count 3 --games 500 --rules basic --seed 7",
  ...Object.fromEntries(
    WEEKS.flatMap((week) => [
      [
        `week${week}`,
        `bench --agent ${classOf(week).join(" ")} --games 1000 --seed ${week}${week === 2 ? "" : " --review"}`,
      ],
      [`cup${week}`, `match --agent ${classOf(week).join(" ")} --games 400 --seed ${week}`],
    ]),
  ),
  gradebook: `compare ${WEEKS.map((week) => `week${week}`).join(" ")}`,
  cups: `compare ${WEEKS.map((week) => `cup${week}`).join(" ")}`,
};

export const EVERY_PAGE = Object.keys(RUNS).filter((name) => !/\d$/.test(name));

export async function writeEveryPage(box) {
  box.write(
    "broken.mjs",
    'export default () => ({ decide() { console.log("still thinking"); throw new Error("gave up"); } });',
  );
  for (const [name, command] of Object.entries(RUNS)) await box.run(`${command} --out ${name}`);
}
