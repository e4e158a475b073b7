/** Reads the JSON of anything that a player has stored. */

/** What is wrong with stored text, in words that follow its name. */
export class Unreadable extends Error {}

export function readStored<T>(text: string, latestVersion: number, read: (contents: unknown) => T): T {
  let version: unknown;
  try {
    const contents = JSON.parse(text);
    version = contents.version;
    if (Number.isInteger(version) && (version as number) >= 1 && (version as number) <= latestVersion)
      return read(contents);
  } catch {
    throw new Unreadable("is damaged");
  }
  throw new Unreadable((version as number) > latestVersion ? "needs a later release of yahtzee-sim" : "is damaged");
}
