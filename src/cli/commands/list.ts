import { unknownName } from "../../common/suggest.js";
import { paragraphs } from "../../report/text/layout.js";
import { LISTINGS } from "../listings.js";
import { type Args, type Command, JSON_FLAG, RULES, textOf } from "../options.js";
import { rulesOf } from "../rules-option.js";
import { show } from "../terminal.js";

const TOPICS = ["agents", "rules", "high-scores"] as const;

async function run(args: Args): Promise<void> {
  const typed = textOf(args, "what");
  const topic = TOPICS.find((name) => name.replace("-", "") === typed?.toLowerCase().replace(/[\s_-]/g, ""));
  if (typed !== undefined && !topic) throw unknownName("list", typed, TOPICS);
  const rules = args.rules === undefined ? undefined : (await rulesOf(args)).rules;
  const listings = await Promise.all((topic ? [topic] : TOPICS.slice(0, 2)).map((each) => LISTINGS[each](rules)));
  const document = Object.assign({}, ...listings.map(({ data }) => data));
  show(args.json, document, (colors) => paragraphs(...listings.flatMap(({ text }) => text(colors))));
}

export const list: Command = {
  usage: "list [what]",
  summary: "List agents, rules or high-scores",
  positionals: { what: { describe: TOPICS.join(", ") } },
  options: { ...RULES, ...JSON_FLAG },
  examples: [
    ["list agents --rules yatzy", "With heuristic's parameters for those rules"],
    ["list high-scores", "The best games played here"],
  ],
  run,
};
