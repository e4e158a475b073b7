// A bot of your own that asks a language model. The built-in agent llm also retries, and keeps every answer.
// Name it as ./bot.ts:url=http://localhost:8080/v1,model=NAME, with any key in the variable LLM_API_KEY.
import { type AgentSetup, describe, readMove, type View } from "yahtzee-sim/core";

declare const process: { env: Record<string, string | undefined> };

export default ({ rules, params: { url, model } }: AgentSetup) => ({
  async decide(view: View) {
    const response = await fetch(`${url}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${process.env.LLM_API_KEY?.trim()}` },
      body: JSON.stringify({ model, messages: [{ role: "user", content: describe(view, rules) }] }),
    });
    // The server's own words may repeat the key, and an error is saved with the results.
    const choice = response.ok && (await response.json()).choices?.[0];
    if (!choice || choice.finish_reason === "error") throw new Error(`The server gave no answer (${response.status}).`);
    const read = readMove(choice.finish_reason === "length" ? "" : (choice.message.content ?? ""), view, rules);
    // Anything but an action counts as a bad answer.
    return "action" in read ? read.action : read;
  },
});
