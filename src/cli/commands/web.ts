import { stat } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import { wholeNumber } from "../../common/numbers.js";
import { printable } from "../../common/text.js";
import { savePage, saveSite } from "../../store/page-file.js";
import type { Values } from "../command.js";
import { command, flag, text, whole } from "../command.js";
import { servePage } from "../page-server.js";
import { interruption, note, print } from "../terminal.js";

const PORT = 5656;

const OPTIONS = {
  port: whole("The port, or 0 for any free one", String(PORT)),
  host: text("The address to listen on. 0.0.0.0 lets phones on your network in", "127.0.0.1"),
  out: text("Write the page to this file instead, or a site to this folder/"),
  force: flag("Let --out replace a file that is not this page"),
};

async function save(out: string, force: boolean): Promise<void> {
  const isFolder = /[/\\]$/.test(out) || (await stat(out).catch(() => undefined))?.isDirectory();
  await (isFolder ? saveSite : savePage)(out, force);
  const next = isFolder ? "On any https host, it installs and works offline." : "Open it in a browser.";
  print(`Saved ${printable(out)}${isFolder ? " as a site" : ""}. ${next}\n`);
}

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { out } = args;
  if (out !== undefined) {
    const extra = (["port", "host"] as const).find((name) => args[name] !== undefined);
    if (extra) throw new InputError(`--out writes the page and serves nothing. Leave out --${extra}, or --out.`);
    return save(out, args.force);
  }
  if (args.force) throw new InputError("--force goes with --out. Leave it out.");
  const host = args.host?.trim();
  const port = wholeNumber(args.port ?? PORT, "--port", 0, 65535);
  const addresses = await servePage(host ?? "127.0.0.1", port, interruption());
  print(addresses.map((address) => `Open ${address}\n`).join(""));
  if (host === undefined) note("For a phone on this network, add --host 0.0.0.0.");
  note("Games are kept in each browser. Stop with Ctrl-C.");
}

export const web = command({
  usage: "web",
  summary: "Serve a score card with a coach, for a phone at the table",
  options: OPTIONS,
  examples: [
    ["web --host 0.0.0.0", "For the phones at the table"],
    ["web --out yahtzee.html", "One file, to open in a browser"],
    ["web --out site/", "A site that phones can install"],
  ],
  run,
});
