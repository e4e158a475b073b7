// The rules written out the slow and obvious way, sharing nothing with src/.
export const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
export const RULE_SETS = ["official", "free-joker", "basic", "sixteen-box", "yatzy", "yacht", "yacht-dice", "kniffel"];

export const total = (values) => values.reduce((a, b) => a + b, 0);

/** Every ordered throw of this many dice. */
export function throwsOf(count) {
  return count === 0 ? [[]] : throwsOf(count - 1).flatMap((rest) => [1, 2, 3, 4, 5, 6].map((face) => [...rest, face]));
}

function plainPoints(box, dice, game) {
  const yatzy = game === "yatzy";
  const faces = [...new Set(dice)].sort().join("");
  const times = (face) => dice.filter((die) => die === face).length;
  const alike = (least) => [6, 5, 4, 3, 2, 1].filter((face) => times(face) >= least);
  const house = faces.length === 2 && alike(2).length === 2;
  const ofAKind = (least) => (alike(least).length === 0 ? 0 : yatzy ? least * alike(least)[0] : total(dice));
  if (UPPER.includes(box)) return times(UPPER.indexOf(box) + 1) * (UPPER.indexOf(box) + 1);
  if (game === "yacht") {
    if (box === "four-of-a-kind") return 4 * (alike(4)[0] ?? 0);
    if (box === "full-house") return house ? total(dice) : 0;
    if (box.endsWith("straight")) return faces === (box === "small-straight" ? "12345" : "23456") ? 30 : 0;
  }
  if (game === "yacht-dice") {
    if (box === "full-house") return house || faces.length === 1 ? total(dice) : 0;
    if (box === "small-straight") return /1234|2345|3456/.test(faces) ? 15 : 0;
    if (box === "large-straight") return /12345|23456/.test(faces) ? 30 : 0;
  }
  if (box === "one-pair") return ofAKind(2);
  if (box === "two-pairs") return alike(2).length === 2 ? 2 * total(alike(2)) : 0;
  if (box === "three-of-a-kind") return ofAKind(3);
  if (box === "four-of-a-kind") return ofAKind(4);
  if (box === "full-house") return house ? (yatzy ? total(dice) : 25) : 0;
  if (box === "small-straight" && yatzy) return faces === "12345" ? 15 : 0;
  if (box === "large-straight" && yatzy) return faces === "23456" ? 20 : 0;
  if (box === "small-straight") return /1234|2345|3456/.test(faces) ? 30 : 0;
  if (box === "large-straight") return /12345|23456/.test(faces) ? 40 : 0;
  if (box === "chance" || box === "choice") return total(dice);
  return faces.length > 1 ? 0 : box.startsWith("bonus") ? 100 : 50;
}

const knownOrders = new Map();
const orders = (dice) => {
  if (!knownOrders.has(String(dice))) knownOrders.set(String(dice), allOrders(dice));
  return knownOrders.get(String(dice));
};
const allOrders = (dice) =>
  dice.length === 0
    ? [[]]
    : dice.flatMap((die, at) =>
        dice.indexOf(die) < at ? [] : orders(dice.toSpliced(at, 1)).map((rest) => [die, ...rest]),
      );

/** Every set of dice that meets a need of a rule file, found by laying the dice out in every order. */
function meeting({ groups, sameFace, runs, faces, sum } = {}, dice) {
  if (faces) return dice.every((die) => faces.includes(die)) ? [dice] : [];
  if (sum) return total(dice) >= sum[0] && total(dice) <= sum[1] ? [dice] : [];
  if (runs)
    return runs
      .filter((run) => orders(dice).some((order) => order.join("").startsWith(run)))
      .map((run) => [...run].map(Number));
  if (!groups) return [dice];
  return orders(dice).flatMap((order) => {
    const parts = groups.map((size, at) => order.slice(total(groups.slice(0, at))).slice(0, size));
    const alike = parts.every((part, at) => part.length === groups[at] && new Set(part).size === 1);
    return alike && (sameFace || new Set(parts.map(([face]) => face)).size === parts.length) ? [parts.flat()] : [];
  });
}

const worked = new Map();

function definedPoints(box, dice, joker, isFirstRoll) {
  const { needs, pays } = box;
  const plus = (box.plus ?? 0) + (isFirstRoll ? (box.firstRoll ?? 0) : 0);
  if (joker && typeof pays === "number") return pays + plus;
  const key = JSON.stringify([box, dice, plus]);
  if (!worked.has(key)) {
    const sums = meeting(needs, dice).map(total);
    worked.set(
      key,
      sums.length === 0 ? 0 : plus + ({ "all-dice": total(dice), "matching-dice": Math.max(...sums) }[pays] ?? pays),
    );
  }
  return worked.get(key);
}

/** The boxes on offer: the open ones, and the next bonus box once it is earned. */
export function offered(rules, card) {
  const open = rules.boxes.filter((box) => !(box in card));
  if (rules.order === "top-down") return open.slice(0, 1);
  const bonus = open.filter((box) => box.startsWith("bonus"));
  return open.filter((box) => !bonus.includes(box) || (card.yahtzee === 50 && box === bonus[0]));
}

export function plainChoices(rules, card, dice, rollsLeft = 0) {
  const extra = new Set(dice).size === 1 && "yahtzee" in card;
  const own = UPPER[dice[0] - 1];
  let boxes = offered(rules, card);
  if (extra && rules.joker === "forced") {
    const lower = boxes.filter((box) => !UPPER.includes(box));
    boxes = boxes.includes(own) ? [own] : lower.length > 0 ? lower : boxes;
  }
  const joker = extra && rules.joker !== "none" && own in card;
  const fixed = joker ? { "full-house": 25, "small-straight": 30, "large-straight": 40 } : {};
  // `custom` holds boxes as the test wrote them, so that nothing here is read from the product.
  const points = (box) =>
    rules.custom?.[box]
      ? definedPoints(rules.custom[box], dice, joker, rollsLeft === (rules.rolls ?? 3) - 1)
      : (fixed[box] ?? plainPoints(box, dice, rules.extends));
  return boxes.map((category) => ({
    category,
    points: points(category),
    yahtzeeBonus: extra && card.yahtzee > 0 ? rules.yahtzeeBonus : 0,
  }));
}

export const upperTotal = (card) => total(UPPER.map((box) => card[box] ?? 0));
export const upperBonus = (rules, card) => (upperTotal(card) >= rules.upperThreshold ? rules.upperBonus : 0);
export const cardTotal = (rules, card) => total(Object.values(card)) + upperBonus(rules, card);
