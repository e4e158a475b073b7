import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { PlayerReview } from "../play/game-review.js";

const WIDTH = 320;
const HEIGHT = 200;
const COLORS = 6;

/** Players beyond the colours get dashed lines. */
const lineClass = (at: number): string => `line series-${at % COLORS}${at >= COLORS ? " dashed" : ""}`;

/** The final score that each player could expect, turn by turn. */
export function Chart({ players }: { players: PlayerReview[] }): JSX.Element {
  const all = players.flatMap(({ expected }) => expected);
  const turns = Math.max(1, ...players.map(({ expected }) => expected.length - 1));
  const x = scaleLinear([0, turns], [30, WIDTH - 8]);
  const y = scaleLinear([Math.min(...all) - 2, Math.max(...all) + 2], [HEIGHT - 22, 8]).nice(4);
  const summary = players.map(({ name, expected }) => `${name}: ${expected.map(Math.round).join(", ")}`).join(". ");
  return (
    <figure class="panel stack">
      <figcaption>
        <h2>Where the game was heading</h2>
        <p class="fine">The final score to expect after each turn.</p>
      </figcaption>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={summary}>
        {y.ticks(4).map((tick) => (
          <g key={tick}>
            <line x1={x(0)} x2={x(turns)} y1={y(tick)} y2={y(tick)} />
            <text x={x(0) - 5} y={y(tick) + 4} text-anchor="end">
              {tick}
            </text>
          </g>
        ))}
        {x
          .ticks(7)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} x={x(tick)} y={HEIGHT - 4} text-anchor="middle">
              {tick || "Start"}
            </text>
          ))}
        {players.map(({ seat, expected }, at) => (
          <polyline
            key={seat}
            class={lineClass(at)}
            points={expected.map((value, turn) => `${x(turn)},${y(value)}`).join(" ")}
          />
        ))}
      </svg>
      <ul class="legend">
        {players.map(({ seat, name }, at) => (
          <li key={seat}>
            <svg width="24" height="8" aria-hidden="true">
              <path class={lineClass(at)} d="M2 4H22" />
            </svg>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </figure>
  );
}
