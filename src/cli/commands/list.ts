import { unknownName } from "../../common/suggest.js";
import { paragraphs } from "../../report/text/layout.js";
import type { Values } from "../command.js";
import { command, text } from "../command.js";
import { LISTINGS } from "../listings.js";
import { JSON_FLAG, RULES, rulesOf } from "../options.js";
import { show } from "../terminal.js";

const TOPICS = ["agents", "rules", "high-scores", "games"] as const;

const OPTIONS = { what: text(`What to list: ${TOPICS.join(", ")}`, "agents and rules"), ...RULES, ...JSON_FLAG };

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const typed = args.what;
  const topic = TOPICS.find((name) => name.replace("-", "") === typed?.toLowerCase().replace(/[\s_-]/g, ""));
  if (typed !== undefined && !topic) throw unknownName("list", typed, TOPICS);
  const rules = args.rules === undefined ? undefined : (await rulesOf(args)).rules;
  const listings = await Promise.all((topic ? [topic] : TOPICS.slice(0, 2)).map((each) => LISTINGS[each](rules)));
  const document = Object.assign({}, ...listings.map(({ data }) => data));
  show(args.json, document, (colors) => paragraphs(...listings.flatMap(({ text }) => text(colors))));
}

export const list = command({
  usage: "list [what]",
  summary: "List agents, rules, high-scores or games",
  options: OPTIONS,
  examples: [
    ["list agents --rules yatzy", "With heuristic's parameters for those rules"],
    ["list high-scores", "The best games played here"],
    ["list games", "The saved games, to resume or review"],
  ],
  run,
});
