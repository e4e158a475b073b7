// Preloaded into a command, to report the most memory that it held, in megabytes.
process.on("exit", () => console.error(`peak ${process.resourceUsage().maxRSS >> 10}`));
