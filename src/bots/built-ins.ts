/** Notices changes to JavaScript's built-in objects, which the two modules of a match have in common. */

const TYPED_ARRAY = Object.getPrototypeOf(Int8Array);
const CLASSES = [Object, Function, Array, String, Number, Boolean, Map, Set, RegExp, Promise, Date, TYPED_ARRAY];
const WATCHED: object[] = [globalThis, Math, JSON, ...CLASSES.flatMap((each) => [each, each.prototype])];

type Properties = Map<PropertyKey, PropertyDescriptor>;
export type BuiltIns = Properties[];

const propertiesOf = (object: object): Properties =>
  new Map(
    Reflect.ownKeys(object).map((key) => [key, Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor]),
  );

export const builtInsNow = (): BuiltIns => WATCHED.map(propertiesOf);

/** A property as it is after a change; undefined if it was deleted. */
export type Change = [object: object, key: PropertyKey, now: PropertyDescriptor | undefined];

export function changesBetween(before: BuiltIns, after: BuiltIns): Change[] {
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

export function applyChanges(changes: readonly Change[]): void {
  for (const [object, key, now] of changes) {
    if (now) Reflect.defineProperty(object, key, now);
    else Reflect.deleteProperty(object, key);
  }
}
