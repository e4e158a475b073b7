// A server with the chat completions API, in place of a model. It keeps its sixes, and then takes the box that pays most.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

function answerTo(prompt) {
  const [, dice, rollsLeft] = /Your dice are (.*), with (\w+)/.exec(prompt);
  const pays = [.../would pay: (.*)\./.exec(prompt)[1].matchAll(/([\w-]+) (\d+)/g)];
  if (dice === "1 2 3 4 6" && !prompt.includes("was refused")) return "What an awkward roll!";
  if (rollsLeft === "no")
    return `Let me see.\n**Score ${pays.reduce((a, b) => (Number(b[2]) > Number(a[2]) ? b : a))[1]}**`;
  return dice.includes("6") ? `Keep ${dice.match(/6/g).join(", ")}.` : "Reroll all";
}

/** `refuse` may give a status and a body for a request, in place of the answer. */
export async function standInModel({ port = 0, refuse = () => undefined, milliseconds = 0 } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { model, messages } = await json(request);
    requests.push({ model, path: request.url, key: request.headers.authorization });
    const [status, body] = refuse(requests.at(-1), requests.length) ?? [
      200,
      { choices: [{ message: { content: answerTo(messages[0].content) } }] },
    ];
    setTimeout(() => response.writeHead(status, { "retry-after": "0.01" }).end(JSON.stringify(body)), milliseconds);
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
