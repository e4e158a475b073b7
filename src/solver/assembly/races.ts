// Who wins, from the distributions of several cards' final scores, in double precision.
// The caller lays out the spans, each with the address of its chances, their number, and which is that of the first score.
const START = 0;
const LENGTH = 4;
const OFFSET = 8;
// The rest of a span is for the work here.
const BELOW = 16;
const CHANCE = 24;
const PAIR = 32;
const SPAN = 128;

function cellAt(span: usize, cell: u32): f64 {
  return cell < load<u32>(span, LENGTH) ? <f64>load<f32>(load<u32>(span, START) + cell * 4) : 0;
}

/** Gives each span its chance of ending under the first score. */
function startSpans(first: usize, end: usize): void {
  for (let span = first; span < end; span += SPAN) {
    let below: f64 = 0;
    for (let cell: u32 = 0, cells = load<u32>(span, OFFSET); cell < cells; cell++) below += cellAt(span, cell);
    store<f64>(span, below, BELOW);
    store<f64>(span, 0, CHANCE);
  }
}

/**
 * Writes the share of the win that each of `scores` final scores takes against the spans. Those who tie for first place
 * share it equally, so the nth span's `PAIR` has the chance that just n end level, with all the others below.
 */
export function winShares(to: usize, scores: u32, first: usize, spans: u32): void {
  const end = first + spans * SPAN;
  startSpans(first, end);
  for (let score: u32 = 0; score < scores; score += 2) {
    let allBelow = f64x2.splat(1);
    for (let span = first; span < end; span += SPAN) {
      const cell = load<u32>(span, OFFSET) + score;
      const length = load<u32>(span, LENGTH);
      const under = load<f64>(span, BELOW);
      const lower = cellAt(span, cell);
      const higher = cellAt(span, cell + 1);
      const level = f64x2(lower, higher);
      const below = f64x2(cell < length ? under : 1, cell + 1 < length ? under + lower : 1);
      store<f64>(span, under + lower + higher, BELOW);
      let fewer = allBelow;
      for (let ties = first; ties < span; ties += SPAN) {
        const asMany = v128.load(ties, PAIR);
        v128.store(ties, f64x2.add(f64x2.mul(asMany, below), f64x2.mul(fewer, level)), PAIR);
        fewer = asMany;
      }
      v128.store(span, f64x2.mul(fewer, level), PAIR);
      allBelow = f64x2.mul(allBelow, below);
    }
    let share = allBelow;
    for (let ties = first, winners: f64 = 2; ties < end; ties += SPAN, winners++)
      share = f64x2.add(share, f64x2.div(v128.load(ties, PAIR), f64x2.splat(winners)));
    // One cell too many does no harm, since beyond the last span the share is 1.
    v128.store64_lane(to + score * 4, f32x4.demote_f64x2_zero(share), 0);
  }
}

/** Works out each span's chance of winning with one of these scores, with ties as half a win. `last` wins with any higher. */
export function raceSpans(scores: i32, first: usize, spans: u32, last: u32): void {
  const end = first + spans * SPAN;
  startSpans(first, end);
  for (let score = 0; score < scores; score++) {
    let allBelow: f64 = 1;
    for (let span = first; span < end; span += SPAN) {
      const level = cellAt(span, load<u32>(span, OFFSET) + score);
      const under = load<f64>(span, BELOW);
      const beaten = under + level * 0.5;
      store<f64>(span, level / beaten, PAIR);
      store<f64>(span, under + level, BELOW);
      allBelow *= beaten;
    }
    for (let span = first; span < end; span += SPAN)
      store<f64>(span, load<f64>(span, CHANCE) + allBelow * load<f64>(span, PAIR), CHANCE);
  }
  const span = first + last * SPAN;
  store<f64>(span, load<f64>(span, CHANCE) + max<f64>(0, 1 - load<f64>(span, BELOW)), CHANCE);
}

export function chanceOf(first: usize, span: u32): f64 {
  return load<f64>(first + span * SPAN, CHANCE);
}
