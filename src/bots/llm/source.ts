/** Checks the parameters of the agent `llm`, before anything is spent. */

import { readFileSync, statSync } from "node:fs";
import { lostCommas, type Params } from "../../agents/declaration.js";
import { InputError } from "../../common/errors.js";
import { quote } from "../../common/text.js";
import type { AgentSpec } from "../../job/job.js";
import { PROMPT_VERSION } from "../../words/version.js";
import { isFile } from "../bot-files.js";
import { botFile } from "../dependencies.js";
import { apiKey, SHORTEST_SECRET } from "./key.js";

const EXAMPLE = "llm:url=http://localhost:8080/v1,model=NAME";
const LARGEST_TEMPLATE = 2 ** 18;

/** An agent's source is saved with its results, so a key must not be in it. The message does not repeat it. */
export function refuseKeyIn(source: string): void {
  const key = apiKey() ?? "";
  const isThere = key.length >= SHORTEST_SECRET && source.includes(key);
  if (isThere || /\/\/[^/?,]*@|[:,?&]\s*(api[_-]?key|key|token|authorization)\s*=/i.test(source))
    throw new InputError(
      "A key or a password in an agent would be saved with its results. Give it only in LLM_API_KEY.",
    );
}

export function readTemplate(path: string): string {
  if (!isFile(path)) throw new InputError(`There is no prompt file ${quote(path)}. Check the path.`);
  if (statSync(path).size > LARGEST_TEMPLATE)
    throw new InputError(`${quote(path)} is too large. A prompt is text of up to ${LARGEST_TEMPLATE >> 10} KB.`);
  const template = new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n").trim();
  if (template.includes("{position}")) return template;
  throw new InputError(
    `${quote(path)} has no {position}, so the model would not see its dice. Write it in UTF-8, with {rules}, {position} and {answer}.`,
  );
}

export function llmSource(params: Params): Omit<AgentSpec, "name" | "source"> {
  const { url = "", model = "", prompt } = params;
  const [lost] = lostCommas(params);
  if (lost) throw new InputError(`In llm, ${lost}`);
  if (url === "" || model === "") throw new InputError(`llm needs a url and a model, as in ${EXAMPLE}`);
  if (!/^https?:\/\//i.test(String(url)) || !URL.canParse(String(url)))
    throw new InputError(`The url of llm starts with http:// or https://, as in ${EXAMPLE}; not ${quote(url)}.`);
  const ours = ["messages", "stream"].find((name) => name in params);
  if (ours)
    throw new InputError(`llm sets ${quote(ours)} itself. Leave it out. To change the words, give prompt=FILE.`);
  const template = prompt === undefined ? undefined : readTemplate(String(prompt));
  const data = prompt === undefined ? [] : [botFile(String(prompt))];
  return {
    kind: "llm",
    program: String(url),
    params,
    files: [],
    imports: [],
    data,
    promptVersion: PROMPT_VERSION,
    template,
  };
}
