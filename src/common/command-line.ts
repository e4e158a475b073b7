const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export type Flags = Record<string, string | number | boolean | readonly string[] | null | undefined>;

/** One of our commands, to paste into a POSIX shell. */
export function commandLine(command: string, flags: Flags, ...positionals: string[]): string {
  const words = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === null || value === false) return [];
    if (value === true) return [`--${name}`];
    const values = [value].flat().map(String);
    // Apart from its flag, a value that starts with a dash would read as another flag.
    return values.some((each) => each.startsWith("-"))
      ? values.map((each) => `--${name}=${each}`)
      : [`--${name}`, ...values];
  });
  return ["yahtzee-sim", command, ...[...positionals, ...words].map(shellWord)].join(" ");
}
