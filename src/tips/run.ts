/** `tips`: options, the search, the final test, its record and its files. */

import { realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { parsFor } from "../agents/pars.js";
import { confirmationOf } from "../analysis/tries.js";
import { commandLine } from "../common/command-line.js";
import { badInput, InputError } from "../common/errors.js";
import { range, wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import type { Progress } from "../common/steps.js";
import { quote } from "../common/text.js";
import { tablesFor } from "../engine/rule-tables.js";
import { lineupFlags, replayedFailure, tipsCommand } from "../job/commands.js";
import { builtInOf } from "../job/declared.js";
import { AgentFault, type Failure, type Fault } from "../job/fault.js";
import { isProcess, type Job, type Lineup } from "../job/job.js";
import { type JobExtras, type JobOptions, makeLineup } from "../runner/options.js";
import type { Interval } from "../stats/estimate.js";
import { type Folder, type FolderOptions, inFolder, type Saved } from "../store/folder.js";
import { BOT, OUT } from "../store/run-files.js";
import { threadCount } from "../tables/thread-count.js";
import { earlierRound, withOrigin } from "./earlier.js";
import { extraRounds, TipFinder } from "./finder.js";
import { parsSentence, upperWeightFor } from "./pars.js";
import type { Tips } from "./proposals.js";
import { exampleOf, type ProvedTip, type TipsRecord } from "./record.js";
import { tipsCode } from "./report/code.js";
import { tipsFiles } from "./report/report.js";
import { USUAL_KEEP, vocabularyFor } from "./tip.js";
import { TipTrials } from "./trials.js";

export interface TipsOptions extends Omit<JobOptions, "timeLimit">, JobExtras, FolderOptions {
  count?: number;
  threads?: number;
}

export const MOST_TIPS = 30;
const COUNTS = { agent: 5, whole: 6 };
/** A process plays many times more slowly. */
const GAMES = { usual: 10_000, process: 2000, fewest: 100, most: 200_000 };

const OVERRULED =
  "It plays this game well alone, and fails only after a tip has replaced one of its answers. " +
  "A bot that keeps its own card does that. Read the card from each view instead.";

type Settings = { count: number; games: number; whole: boolean };
type Findings = Pick<TipsRecord, "start" | "tips" | "failure">;

export class TipsRun {
  private readonly began = performance.now();
  private readonly trials: TipTrials;
  private readonly finder: TipFinder;
  private testing = false;
  private valueBot = false;
  /** As it was named. In a second round, `lineup` has the original bot in its place. */
  private readonly given: Lineup;
  private readonly lineup: Lineup;
  private readonly earlierTips: number;
  private readonly settings: Settings;

  /** Checks everything that can be checked before any work. */
  constructor(private readonly options: TipsOptions) {
    const threads = threadCount(options.threads);
    const whole = options.agents.length === 0;
    const count = wholeNumber(options.count ?? COUNTS[whole ? "whole" : "agent"], option("count"), 1, MOST_TIPS);
    // A whole strategy has a stand-in, which is never asked.
    const lineup = makeLineup({ ...options, agents: whole ? ["sheet=greedy"] : options.agents });
    if (lineup.agents.length > 1) throw new InputError("tips takes one agent. Name just one.");
    if (lineup.agents[0].kind === "llm" && options.games === undefined)
      throw badInput`tips plays about 15 times ${option("games")} for each tip, and a model is paid for every move. Give ${option("games")} to go ahead.`;
    const usual = GAMES[isProcess(lineup.agents[0]) ? "process" : "usual"];
    const games = wholeNumber(options.games ?? usual, option("games"), GAMES.fewest, GAMES.most);
    const earlier = earlierRound(lineup.agents[0], lineup.rules);
    this.given = lineup;
    this.lineup = earlier ? { ...lineup, agents: [earlier.original] } : lineup;
    this.earlierTips = earlier?.tips.length ?? 0;
    this.settings = { count, games, whole };
    this.trials = new TipTrials(this.lineup, whole ? parsFor(lineup.rules).map(Math.round) : undefined, threads);
    this.finder = new TipFinder(this.trials, this.earlierTips + count, games, earlier?.tips ?? []);
  }

  get progress(): Progress {
    const { rounds, tips } = this.finder;
    const { count } = this.settings;
    if (this.testing) return { label: "Testing the tips", done: 0.9 };
    const found = tips.length - this.earlierTips;
    const label = found < count ? `Finding tip ${found + 1} of ${count}` : "Improving the tips";
    return { label, done: (0.9 * rounds) / (count + extraRounds(count)) };
  }

  finish(): Promise<{ record: TipsRecord; saved?: Saved }> {
    return inFolder({ ...this.options, alwaysSave: true }, { ...this.lineup, kind: "tips" }, async (opened) => {
      const folder = opened as Folder;
      this.checkNotNeeded(folder);
      const findings = await this.find()
        .catch((error) => (error instanceof AgentFault ? this.failed(error.fault) : Promise.reject(error)))
        .finally(() => this.trials.close());
      const record = this.record(findings, folder);
      const files = { ...tipsFiles(record), ...(record.agent && { [BOT]: this.code(record, folder) }) };
      return { record, saving: () => ({ files, empty: record.failure !== undefined }) };
    });
  }

  /** The new bot imports the agent, so it must not take the place of any of the agent's files. */
  private checkNotNeeded(folder: Folder): void {
    const { files, imports = [] } = this.given.agents[0];
    const written = join(realpathSync(folder.path), BOT);
    if ([...files, ...imports].some(({ path }) => realpathSync(path) === written)) {
      throw badInput`The new ${BOT} would replace ${quote(folder.file(BOT))}, which it needs. Choose another ${OUT}.`;
    }
  }

  private get name(): string | null {
    return this.settings.whole ? null : this.lineup.agents[0].name;
  }

  private async find(): Promise<Findings> {
    this.valueBot = await this.trials.load();
    await this.finder.search();
    this.testing = true;
    return this.prove(await this.finder.order());
  }

  /** Plays the seed's first games with no tips, with the first, with the first two, and so on. */
  private async prove(adopted: Tips): Promise<Findings> {
    const { lineup, finder } = this;
    const { games } = this.settings;
    const lists = range(adopted.length + 1).map((size) =>
      finder.tips.filter((tip) => adopted.slice(0, size).includes(tip)),
    );
    const played = await this.trials.play(lists, { first: 1, count: games });
    const agents = ["with", "without"].map((name) => ({ ...lineup.agents[0], name }));
    const job: Job = { ...lineup, agents, kind: "bench", games, review: true };
    const steps = played.map((sides, size) => confirmationOf(job, [sides, played[Math.max(0, size - 1)]]));
    const unsure = adopted.find((_, at) => steps[at + 1].better !== "with");
    if (unsure) {
      finder.tips = finder.tips.filter((tip) => tip !== unsure);
      return this.prove(adopted.filter((tip) => tip !== unsure));
    }
    const study = await finder.look();
    const tips = adopted.map((tip, at): ProvedTip => {
      const { difference, ci95, means } = steps[at + 1];
      const text = study.vocabulary.sentence(tip);
      const place = finder.tips.indexOf(tip) + 1;
      const example = exampleOf(study, finder.tips, tip);
      return { text, place, gain: difference, ci95: ci95 as Interval, mean: means[0], example };
    });
    return { start: { name: this.name, mean: steps[0].means[0] }, tips };
  }

  private async failed(fault: Fault): Promise<Findings> {
    const failure: Failure = (await this.trials.failsOnlyOverruled(fault))
      ? { ...fault, message: `${fault.message} ${OVERRULED}`, reproduce: this.command }
      : { ...replayedFailure(this.lineup, 0, fault), ...(fault.game === null && { reproduce: this.command }) };
    this.finder.tips = [];
    return { start: { name: this.name, mean: null }, tips: [], failure };
  }

  private get command(): string {
    const { whole, count, games } = this.settings;
    return tipsCommand(this.given, 0, {
      ...(whole && { agent: false }),
      count,
      games,
      seed: this.lineup.seed,
    }) as string;
  }

  private record(findings: Findings, folder: Folder): TipsRecord {
    const { lineup, finder } = this;
    const { games, count, whole } = this.settings;
    const [spec] = lineup.agents;
    const vocabulary = vocabularyFor(lineup.rules, whole);
    const { pars } = this.trials;
    const tables = tablesFor(lineup.rules);
    const usual = whole && tables.rerolls > 0 ? [USUAL_KEEP] : [];
    const coded = (whole || findings.tips.length > 0) && !isProcess(spec) && spec.kind !== "llm" && !this.valueBot;
    const agent = coded ? folder.file(BOT) : null;
    const playsFor = builtInOf(spec)?.playsFor === "target";
    const found = findings.tips.length - this.earlierTips;
    return {
      kind: "tips",
      version: 1,
      release: RELEASE,
      command: this.command,
      rules: lineup.rules,
      seed: lineup.seed,
      games,
      seconds: (performance.now() - this.began) / 1000,
      ...findings,
      fallbacks: whole
        ? [...usual.map(({ move }) => `Otherwise, ${vocabulary.moves[move].words}.`), parsSentence(tables)]
        : [],
      ...(pars && {
        pars: Object.fromEntries(tables.names.map((name, box) => [name, pars[box]])),
        upperWeight: upperWeightFor(tables),
      }),
      notes: vocabulary.notes([...finder.tips, ...usual]),
      agent,
      next: this.next(agent),
      warnings: [
        ...(playsFor ? ["Tips raise the mean, which play for a target gives up on purpose."] : []),
        ...(found > 0 && found < count
          ? [`Only ${found} of ${count} tips had a sure gain. More --games may find more.`]
          : []),
      ],
    };
  }

  private next(written: string | null): TipsRecord["next"] {
    const { lineup } = this;
    const flags = { games: this.settings.games, seed: lineup.seed, review: true, ...lineupFlags(lineup) };
    if (written) return { purpose: "To confirm the mean", command: commandLine("bench", { agent: written, ...flags }) };
    if (!this.valueBot) return null;
    const command = commandLine("tune", { agent: lineup.agents[0].source, ...lineupFlags(lineup) });
    return { purpose: "A value bot has no moves to put tips ahead of. To improve its values", command };
  }

  private code(record: TipsRecord, folder: Folder): string {
    const [spec] = this.lineup.agents;
    const from = relative(dirname(resolve(realpathSync(folder.path), BOT)), spec.program).replaceAll(sep, "/");
    const original = {
      ...spec,
      program: spec.kind === "module" ? from.replace(/^(?!\.\.\/|\w:)/, "./") : spec.program,
    };
    const { tips } = this.finder;
    return record.pars
      ? tipsCode(record, tips, undefined)
      : withOrigin(tipsCode(record, tips, original), record.rules, tips, original);
  }
}
