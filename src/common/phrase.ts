/** Messages that name options. An option stays data, so that each surface can spell it in its own way. */

/** An option by its name in the library, perhaps with a value to give it. */
export interface NamedOption {
  option: string;
  value?: true | number | string | readonly string[];
}

export type Phrase = readonly (string | NamedOption)[];
export type Spelling = (named: NamedOption) => string;

export const option = (name: string, value?: NamedOption["value"]): Phrase => [{ option: name, value }];

export const phrase = (literals: TemplateStringsArray, ...parts: (string | number | Phrase)[]): Phrase =>
  literals.flatMap((literal, at) =>
    [literal, parts[at] ?? []].flat().map((part) => (typeof part === "number" ? String(part) : part)),
  );

export const spell = (words: Phrase, spelling: Spelling): string =>
  words.map((part) => (typeof part === "string" ? part : spelling(part))).join("");

/** A flag is given once for each of these, so its name is in the singular. */
const SINGULAR: Record<string, string> = { agents: "agent", params: "param", opponents: "opponent" };

export const flagName = (name: string): string =>
  SINGULAR[name] ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const AS_FLAG: Spelling = ({ option: name, value = true }) =>
  [`--${flagName(name)}`, ...(value === true ? [] : [value].flat())].join(" ");

export const AS_PROPERTY: Spelling = ({ option: name, value = true }) =>
  value === true ? `"${name}"` : `${name}: ${JSON.stringify(value)}`;

export const AS_PYTHON: Spelling = ({ option: name, value }) =>
  flagName(name).replaceAll("-", "_") +
  (value === undefined ? "" : `=${value === true ? "True" : JSON.stringify(value)}`);
