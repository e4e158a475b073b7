/** Notices changes to JavaScript's global objects, which the two modules of a match have in common, and says whose they are. */

import type { Faulted } from "../analysis/played.js";

const TYPED_ARRAY = Object.getPrototypeOf(Int8Array);
const CLASSES = [Object, Function, Array, String, Number, Boolean, Map, Set, RegExp, Promise, Date, TYPED_ARRAY];
const WATCHED: object[] = [globalThis, Math, JSON, ...CLASSES.flatMap((each) => [each, each.prototype])];

type Properties = Map<PropertyKey, PropertyDescriptor>;
type Globals = Properties[];

const propertiesOf = (object: object): Properties =>
  new Map(
    Reflect.ownKeys(object).map((key) => [key, Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor]),
  );

const globalsNow = (): Globals => WATCHED.map(propertiesOf);

/** A property as it is after a change; undefined if it was deleted. */
type Change = [object: object, key: PropertyKey, now: PropertyDescriptor | undefined];

function changesBetween(before: Globals, after: Globals): Change[] {
  return WATCHED.flatMap((object, at) =>
    [...new Set([...before[at].keys(), ...after[at].keys()])].flatMap((key): Change[] => {
      const [was, now] = [before[at].get(key), after[at].get(key)];
      const same = was && now && Object.is(was.value, now.value) && was.get === now.get;
      // Node makes some of its own globals on first use, and libraries keep theirs under symbols.
      const harmless = object === globalThis && (typeof key === "symbol" || was?.get !== undefined);
      return same || harmless ? [] : [[object, key, now]];
    }),
  );
}

function applyChanges(changes: readonly Change[]): void {
  for (const [object, key, now] of changes) {
    if (now) Reflect.defineProperty(object, key, now);
    else Reflect.deleteProperty(object, key);
  }
}

/** One thread's record of who has changed them. With fewer than two modules there is nothing to watch. */
export class PatchedGlobals {
  readonly patchers = new Map<number, true | "perhaps">();
  private last: Globals | undefined;

  /** Loads each module among unchanged objects, because a change can break the compiler. */
  async loadEach(modules: readonly number[], load: (agent: number) => Promise<void>): Promise<void> {
    if (modules.length === 1) return load(modules[0]);
    const clean = globalsNow();
    const changes: Change[] = [];
    for (const agent of modules) {
      await load(agent);
      const own = changesBetween(clean, globalsNow());
      applyChanges(changesBetween(globalsNow(), clean));
      if (own.length > 0) this.patchers.set(agent, true);
      changes.push(...own);
    }
    applyChanges(changes);
    this.last = globalsNow();
  }

  /** Puts whatever has changed since the last look down to these agents, which have moved since. */
  look(...agents: number[]): void {
    if (!this.last) return;
    const now = globalsNow();
    const changed = changesBetween(this.last, now).length > 0;
    const suspects = agents.some((agent) => this.patchers.get(agent) === true) ? [] : agents;
    if (changed) for (const agent of suspects) this.patchers.set(agent, agents.length === 1 || "perhaps");
    this.last = now;
  }

  /** A fault beside a module that has changed them may be that module's doing. It is, if the bot plays well without it. */
  doubt(faulted: Faulted): Faulted {
    const other = [...this.patchers.keys()].find((agent) => agent !== faulted.agent);
    if (other === undefined) return faulted;
    const message =
      "It changes JavaScript's built-in objects, which the two modules of a match share, and its opponent then failed: " +
      `${faulted.fault.message} Use plain functions instead.`;
    return { ...faulted, unsure: true, otherwise: { agent: other, fault: { kind: "throws", message, game: null } } };
  }
}
