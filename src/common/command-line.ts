/** What no shell reads anything into. PowerShell does, into an `@` that comes first. */
const BARE_START = /^(?!@)[\w@%+=:./-]+/;
/** PowerShell takes curly quotes for straight ones. */
const APOSTROPHES = /['‘’‚‛]+/g;
const ACTIVE_IN_DOUBLE_QUOTES = /["“”„$`!%\n]|\\\\|\\$/;

/** Whether neither kind of quotes can hold it whole. */
const needsBothQuotes = (word: string): boolean => ACTIVE_IN_DOUBLE_QUOTES.test(word) && word.search(APOSTROPHES) >= 0;

/**
 * A word that means the same to a POSIX shell and to PowerShell, since a report may be read on another system. It has
 * double quotes where it can, because cmd.exe takes no others.
 */
export function shellWord(word: string): string {
  const bare = BARE_START.exec(word)?.[0] ?? "";
  if (bare && bare === word) return word;
  if (!ACTIVE_IN_DOUBLE_QUOTES.test(word)) return `"${word}"`;
  if (!needsBothQuotes(word)) return `'${word}'`;
  // PowerShell joins quoted pieces only in a word that starts bare.
  return `${bare}'${word.slice(bare.length).replace(APOSTROPHES, `'"$&"'`)}'`;
}

export type Flags = Record<string, string | number | boolean | readonly string[] | null | undefined>;

/** One of our commands, to paste into a shell. */
export function commandLine(command: string, flags: Flags, ...positionals: string[]): string {
  const words = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === null || value === false) return [];
    if (value === true) return [`--${name}`];
    const values = [value].flat().map(String);
    // Apart from its flag, a value that starts with a dash would read as another flag. Joined to it, any value starts bare.
    return values.some((each) => each.startsWith("-") || needsBothQuotes(each))
      ? values.map((each) => `--${name}=${each}`)
      : [`--${name}`, ...values];
  });
  // PowerShell turns a bare comma into a space, which in a card means the same.
  const quoted = words.map((word, at) =>
    words[at - 1] === "--card" && /^[\w=,-]+$/.test(word) ? word : shellWord(word),
  );
  return ["yahtzee-sim", command, ...positionals.map(shellWord), ...quoted].join(" ");
}
