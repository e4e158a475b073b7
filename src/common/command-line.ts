/** Double quotes where they mean the same to a POSIX shell, PowerShell and cmd.exe, which takes no others. */
export function shellWord(word: string): string {
  if (/^(?!@)[\w@%+=:./-]+$/.test(word)) return word;
  return /["$`!%\n]|\\\\|\\$/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export type Flags = Record<string, string | number | boolean | readonly string[] | null | undefined>;

/** One of our commands, to paste into a shell. */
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
  // PowerShell turns a bare comma into a space, which in a card means the same.
  const quoted = words.map((word, at) =>
    words[at - 1] === "--card" && /^[\w=,-]+$/.test(word) ? word : shellWord(word),
  );
  return ["yahtzee-sim", command, ...positionals.map(shellWord), ...quoted].join(" ");
}
