/** The key of a model's server. It goes into requests, and into nothing that is shown or saved. */

const VARIABLE = "LLM_API_KEY";
/** A shorter key, such as the `x` that a local server takes, is also a part of ordinary words. */
export const SHORTEST_SECRET = 8;

export const apiKey = (): string | undefined => process.env[VARIABLE]?.trim() || undefined;

/** A server may repeat the key as it stands, or escaped for JSON or for a URL. */
export function withoutKey(text: string): string {
  const key = apiKey();
  if (!key) return text;
  const pattern = key.replace(/[^A-Za-z\d]/g, (sign) => {
    const code = sign.charCodeAt(0).toString(16).padStart(4, "0");
    return `(?:\\\\*\\u${code}|\\\\+u${code}|%${code.slice(2)})`;
  });
  return text.replace(new RegExp(key.length < SHORTEST_SECRET ? `(?<!\\w)${pattern}(?!\\w)` : pattern, "gi"), "[key]");
}
