/** Asks a server with the chat completions API. The library does the retries, and this tells it what is worth one. */

import { once } from "node:events";
import OpenAI from "openai";
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit } from "undici";
import type { Said } from "../../analysis/answers.js";
import { messageOf } from "../../common/errors.js";
import { isRecord } from "../../common/text.js";
import { apiKey, withoutKey } from "./key.js";

/** With the library's waits between them, these last about 40 s, unless the server asks for longer. */
const RETRIES = 8;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LARGEST_REPLY = 2 ** 24;
const LONGEST_MESSAGE = 300;

/** The server gave no answer, which is never the model's bad play. */
export class Outage extends Error {
  constructor(
    message: string,
    readonly isLate = false,
  ) {
    super(withoutKey(message).replace(/\s+/g, " ").slice(0, LONGEST_MESSAGE));
  }
}

// biome-ignore lint/suspicious/noExplicitAny: servers differ in what they send, so each field is checked where it is read
type Body = any;

function parsed(text: string): Body {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** Content may be text, or a list of parts of which some are thinking. */
function textOf(content: Body, type = "text"): string {
  if (!Array.isArray(content)) return typeof content === "string" && type === "text" ? content : "";
  const own = content.filter((part) => (part?.type ?? "text").replace("output_", "") === type);
  return own.map((part) => textOf(part?.[type] ?? part)).join("");
}

/** A provider's error may come inside a reply whose status is 200. */
function errorIn(body: Body, text: string): { code?: unknown; message: string } | undefined {
  const choice = body.choices?.[0];
  const error = body.error ?? choice?.error;
  if (!error && isRecord(choice?.message) && choice.finish_reason !== "error") return undefined;
  return { code: error?.code, message: String(error?.message ?? (typeof error === "string" ? error : text)) };
}

export class ModelClient {
  private readonly url: URL;
  private readonly dispatcher: Dispatcher;
  private hasAnswered = false;

  constructor(url: string) {
    this.url = new URL(url);
    // Node's own fetch gives up after 300 s, and knows no proxy.
    const patient = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: LARGEST_REPLY };
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(this.url.hostname);
    this.dispatcher = isLocal ? new Agent(patient) : new EnvHttpProxyAgent(patient);
  }

  /** `seconds` is for the answer and all the waits before it. */
  async ask(request: object, prompt: string, seconds: number): Promise<Omit<Said, "prompt">> {
    const signal = AbortSignal.timeout(Math.min(Math.ceil(1000 * seconds), LONGEST_TIMER_MS));
    let trouble = "";
    const client = this.clientWith((what) => {
      trouble = what;
    });
    const asking = client.post("/chat/completions", {
      body: { ...request, messages: [{ role: "user", content: prompt }] },
      signal,
    });
    // The library does not hear of the signal while it waits to try again.
    const body: Body = await Promise.race([asking, once(signal, "abort")]).catch((error) => {
      if (!signal.aborted) throw new Outage(trouble || messageOf(error));
    });
    if (signal.aborted) throw new Outage(trouble, true);
    const [{ message, finish_reason: finishReason }] = body.choices;
    const { prompt_tokens: input, completion_tokens: output } = body.usage ?? {};
    return {
      reply: textOf(message.content) || textOf(message.refusal),
      reasoning: textOf(message.reasoning_content ?? message.reasoning) || textOf(message.content, "thinking") || null,
      finishReason: typeof finishReason === "string" ? finishReason : null,
      tokens: Number.isFinite(input) && Number.isFinite(output) ? { input, output } : null,
    };
  }

  /** Nothing is taken from the variables that the library reads for OpenAI's own service. */
  private clientWith(onTrouble: (what: string) => void): OpenAI {
    const key = apiKey();
    return new OpenAI({
      baseURL: this.url.origin + this.url.pathname.replace(/\/(chat\/completions\/?)?$/, ""),
      defaultQuery: Object.fromEntries(this.url.searchParams),
      apiKey: key ?? "none",
      defaultHeaders: key ? {} : { authorization: null },
      organization: null,
      project: null,
      logLevel: "off",
      maxRetries: RETRIES,
      timeout: LONGEST_TIMER_MS,
      fetch: (url, init) => this.exchange(String(url), init as RequestInit, onTrouble),
    });
  }

  /** Reads a whole reply, and gives it the status that says whether to try again. */
  private async exchange(url: string, init: RequestInit, onTrouble: (what: string) => void): Promise<Response> {
    let response: Awaited<ReturnType<typeof fetch>>;
    let text: string;
    try {
      response = await fetch(url, { ...init, dispatcher: this.dispatcher });
      text = await response.text();
    } catch (error) {
      if (init.signal?.aborted) throw error;
      const { code = "", message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      const isWrongAddress = !this.hasAnswered && !/ECONNRESET|EPIPE|UND_ERR_SOCKET|EAI_AGAIN/.test(code);
      onTrouble(
        `Cannot reach ${this.url.host}: ${message || code}.${isWrongAddress ? " Check the url, and that the server runs." : ""}`,
      );
      return new Response("", { status: isWrongAddress ? 400 : 503 });
    }
    this.hasAnswered = true;
    const error = errorIn(parsed(text), text);
    onTrouble("");
    if (response.ok && !error) return new Response(text, { headers: { "content-type": "application/json" } });
    const stated = Number(error?.code) >= 400 && Number(error?.code) < 600 ? Number(error?.code) : 502;
    const status = response.ok ? stated : response.status;
    const hint = status === 401 || status === 403 ? " Check LLM_API_KEY." : "";
    onTrouble(`The server answered ${response.ok ? "with an error" : status}.${hint} It said: ${error?.message}`);
    const waits = [...response.headers].filter(([name]) => name.startsWith("retry-after"));
    return new Response("", {
      status: text.includes("insufficient_quota") || status < 400 ? 402 : status,
      headers: waits,
    });
  }
}
