import type { ScoredAgent } from "../../analysis/record.js";
import { bandsFor, sharesIn } from "../bands.js";
import { percent } from "../format.js";
import { COLUMNS, type Colors, columns, padEnd, widthOf } from "./layout.js";

const LONGEST_BAR = 50;
const EIGHTHS_ACROSS = ["", ..."▏▎▍▌▋▊▉"];
const EIGHTHS_UP = [..." ▁▂▃▄▅▆▇█"];

export function bar(length: number): string {
  const eighths = Math.round(length * 8);
  return "█".repeat(eighths >> 3) + EIGHTHS_ACROSS[eighths & 7];
}

function bars(agent: ScoredAgent, colors: Colors): string[] {
  const bands = bandsFor([agent], 16);
  const shares = sharesIn(bands, agent);
  const most = Math.max(...shares);
  const rows = shares.map((share, band) => {
    const low = bands.low + band * bands.width;
    return [`${low}–${low + bands.width - 1}`, percent(share), colors.cyan(bar((share / most) * LONGEST_BAR))];
  });
  return [colors.bold(`Scores, from ${agent.min} to ${agent.max}`), ...columns(rows, "rrl")];
}

/** A line for each agent over one axis, which stays readable for a whole class. */
function sparklines(agents: readonly ScoredAgent[], colors: Colors): string[] {
  const nameWidth = Math.max(6, ...agents.map(({ name }) => widthOf(name)));
  const bands = bandsFor(agents, Math.max(20, COLUMNS - nameWidth - 6));
  const lines = agents.map((agent) => {
    const shares = sharesIn(bands, agent);
    const most = Math.max(...shares);
    const line = shares.map((share) => EIGHTHS_UP[share < most / 100 ? 0 : Math.ceil((share / most) * 8)]).join("");
    return `${padEnd(agent.name, nameWidth)}  ${colors.cyan(line.trimEnd())}`;
  });
  let axis = "";
  for (let band = 0; band < bands.count - 2; band++) {
    const score = bands.low + band * bands.width;
    if (score % (bands.width * 10) === 0) axis = `${axis.padEnd(band)}${score}`;
  }
  return [colors.bold(`${padEnd("Scores", nameWidth)}  ${axis}`), ...lines];
}

export function histogram(agents: readonly ScoredAgent[], colors: Colors): string[] {
  if (agents.length === 0) return [];
  return agents.length === 1 ? bars(agents[0], colors) : sparklines(agents, colors);
}
