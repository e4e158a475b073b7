// A bot that asks a language model for each move, through any server with OpenAI's chat completions API.
// Name it as ./bot.ts:url=http://localhost:8080/v1,model=NAME, with any key in the variable LLM_API_KEY.
import { type Agent, type AgentSetup, type Category, describe } from "yahtzee-sim/core";

declare const process: { env: Record<string, string | undefined> };

const KEY = process.env.LLM_API_KEY?.trim();
/** The waits of one move add up to no more than this. Give --move-timeout this and the time for an answer. */
const MOST_WAITING_SECONDS = 120;

// Answers and errors are saved with the results, and a server may repeat the key in either.
const withoutKey = (text: string): string => (KEY ? text.replaceAll(KEY, "[key]") : text);

async function complete(url: string, model: string, prompt: string): Promise<string> {
  for (let waited = 0; ; ) {
    const response = await fetch(`${url.replace(/\/(chat\/completions\/?)?$/, "")}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", ...(KEY && { authorization: `Bearer ${KEY}` }) },
      body: JSON.stringify({ model, messages: [{ role: "user", content: prompt }] }),
    });
    const body = await response.text();
    if (response.ok) return JSON.parse(withoutKey(body)).choices[0].message.content ?? "";
    const isBusy = [429, 503].includes(response.status) && !body.includes("insufficient_quota");
    const wait = Number(response.headers.get("retry-after")) || Math.max(1, waited);
    waited += wait;
    if (!isBusy || waited > MOST_WAITING_SECONDS)
      throw new Error(`The server answered ${response.status}: ${withoutKey(body).slice(0, 300)}`);
    await new Promise((resolve) => setTimeout(resolve, 1000 * wait));
  }
}

export default function create({ rules, params: { url, model } }: AgentSetup): Agent<Category, string> {
  if (!url || !model)
    throw new Error("Give its address and model, as in ./bot.ts:url=http://localhost:8080/v1,model=NAME");
  return {
    async decide(view) {
      const answer = await complete(String(url), String(model), describe(view, rules)).catch((error) => {
        throw new Error(withoutKey([error.message, error.cause?.message].filter(Boolean).join(": ")));
      });
      // The model may think aloud, and is told to end with its move.
      return answer.trim().split("\n").at(-1) ?? "";
    },
  };
}
