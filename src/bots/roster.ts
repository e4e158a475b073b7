/** Loads each agent of a thread once, and picks its kind from `kinds/`. */

import type { BuiltIn } from "../agents/declaration.js";
import type { Conduct } from "../analysis/played.js";
import { RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { builtInOf } from "../job/declared.js";
import { isProcess } from "../job/job.js";
import type { Strategy } from "../solver/strategy.js";
import { checkUnedited } from "./dependencies.js";
import { forgiving } from "./forgiving.js";
import type { AgentHost } from "./host.js";
import { agentWithAim } from "./kinds/aiming.js";
import { ApartAgent } from "./kinds/apart.js";
import { directAgent } from "./kinds/direct.js";
import { processAgent } from "./kinds/process.js";
import { servedAgent } from "./kinds/served.js";
import { TableAgent } from "./kinds/table.js";
import { ModuleValues, valueAgent } from "./kinds/value.js";
import { viewAgent } from "./kinds/view.js";
import type { LoadedAgent } from "./loaded-agent.js";
import { describeThrown, ModuleLoader } from "./module.js";
import { SeatPlayer, type Wrapper } from "./seat-player.js";
import { describeStray } from "./stray-errors.js";
import type { Seat } from "./task.js";

export class Roster {
  private readonly loaded = new Map<number, LoadedAgent>();
  private modules: ModuleLoader | undefined;

  constructor(readonly host: AgentHost) {}

  /** A player for each seat. The `wrapper` goes around the first. */
  async seat(seats: readonly Seat[], wrapper?: Wrapper): Promise<SeatPlayer[]> {
    const players: SeatPlayer[] = [];
    for (const [place, { agent, params }] of seats.entries()) {
      const opponents = seats.toSpliced(place, 1).map((other) => other.agent);
      const asker = await (await this.agent(agent)).askerFor({ params, opponents, place });
      const forgiven = this.host.setup.forgive && !asker.instant ? forgiving : undefined;
      players.push(new SeatPlayer(this.host, agent, asker, (place === 0 && wrapper) || forgiven));
    }
    return players;
  }

  /** Takes an agent that was loaded elsewhere. */
  add(agent: number, loaded: LoadedAgent): void {
    this.loaded.set(agent, loaded);
  }

  async agent(agent: number): Promise<LoadedAgent> {
    // Whatever loading and seating print or use is put down to this agent.
    this.host.heartbeat.agent = agent;
    const loaded = this.loaded.get(agent) ?? (await this.load(agent));
    this.loaded.set(agent, loaded);
    return loaded;
  }

  conduct(agent: number): Conduct {
    return { ...this.host.conduct(agent), ...this.loaded.get(agent)?.conduct?.() };
  }

  private load(agent: number): LoadedAgent | Promise<LoadedAgent> {
    const { host } = this;
    const spec = host.setup.agents[agent];
    const builtIn = builtInOf(spec);
    if (builtIn) return this.builtIn(agent, builtIn);
    if (spec.kind === "llm") return import("./kinds/llm.js").then(({ modelAgent }) => modelAgent(host, agent));
    if (host.setup.apart?.includes(agent)) return new ApartAgent(host, agent);
    if (!isProcess(spec)) return this.module(agent);
    return processAgent(host, agent, async (serving) => {
      const served = await servedAgent(host, agent, serving);
      this.loaded.set(agent, served);
      return served;
    });
  }

  private builtIn(agent: number, { strategy, direct, aimIn }: BuiltIn): LoadedAgent {
    const { host } = this;
    const { solver, tables, setup } = host;
    const own = strategy?.(tables.rules, setup.agents[agent].params, setup.kind === "bench");
    if (direct) return directAgent(direct);
    if (!own) return agentWithAim(host, setup.agents[agent].params, aimIn as Required<BuiltIn>["aimIn"]);
    return new TableAgent(host, {
      strategy: own,
      valuesWith(params, spare) {
        const other = strategy?.(tables.rules, params, true) as Strategy;
        return other.valueFunction(solver.states(), () => solver.solution(), spare);
      },
    });
  }

  private async module(agent: number): Promise<LoadedAgent> {
    const { host } = this;
    const spec = host.setup.agents[agent];
    checkUnedited(spec);
    this.modules ??= new ModuleLoader();
    const loading = this.modules.load.bind(this.modules, spec.program);
    const exported = await host.loading(loading).catch((error) => {
      if (error instanceof RunError) throw error;
      throw host.fault(agent, { kind: "cannot-load", message: describeThrown(error, quote(error)), game: null });
    });
    // A change to the globals could break the compiler for the next module.
    host.checkGlobals();
    if ("create" in exported) return viewAgent(host, agent, exported.create);
    const loaded = await valueAgent(host, agent, new ModuleValues(host, agent, exported.value));
    const stray = await host.loading(async () => host.strays?.settle());
    if (stray) throw host.fault(agent, { kind: "throws", message: describeStray(stray.error), game: null });
    return loaded;
  }
}
