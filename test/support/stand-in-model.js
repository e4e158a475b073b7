// A server with the chat completions API, in place of a model. It knows the game only from the prompt.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** Keeps its sixes, and then takes the box that pays most. */
function keepingSixes(prompt) {
  const [, dice, rollsLeft] = /Your dice are (.*), with (\w+)/.exec(prompt);
  const pays = [.../would pay: (.*)\./.exec(prompt)[1].matchAll(/([\w-]+) (\d+)/g)];
  if (dice === "1 2 3 4 6" && !prompt.includes("was refused")) return "What an awkward roll!";
  if (rollsLeft === "no")
    return `Let me see.\n**Score ${pays.reduce((a, b) => (Number(b[2]) > Number(a[2]) ? b : a))[1]}**`;
  return dice.includes("6") ? `Keep ${dice.match(/6/g).join(", ")}.` : "Reroll all";
}

export const completion = (content, more) => ({
  choices: [{ message: { content }, finish_reason: "stop", ...more }],
  usage: { prompt_tokens: 600, completion_tokens: 5 },
});

/** `refuse` may give a status, a body and headers in place of the answer, or "drop" to end the connection. */
export async function standInModel({
  port = 0,
  refuse = () => undefined,
  milliseconds = 0,
  answer = keepingSixes,
} = {}) {
  const requests = [];
  const open = { now: 0, most: 0 };
  const server = createServer(async (request, response) => {
    const { messages, ...body } = await json(request);
    const asked = { ...body, prompt: messages[0].content, path: request.url, key: request.headers.authorization };
    const refusal = refuse(asked, requests.push(asked));
    if (refusal === "drop") return response.destroy();
    asked.answered = !refusal;
    const [status, reply, headers] = refusal ?? [200, completion(answer(asked.prompt, asked))];
    open.most = Math.max(open.most, ++open.now);
    setTimeout(() => {
      open.now--;
      response.writeHead(status, { "retry-after": "0.001", ...headers }).end(JSON.stringify(reply));
    }, milliseconds).unref();
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    open,
    close: () => server.close().closeAllConnections(),
  };
}
