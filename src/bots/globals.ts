/** Notices a change to the objects that all the modules of a thread have in common. */

/** Modules that share a thread may have affected each other, so its task must be played again with them apart. */
export class MustPlayApart extends Error {}

type Properties = Map<PropertyKey, PropertyDescriptor | undefined>;

const propertiesOf = (object: object): Properties =>
  new Map(Reflect.ownKeys(object).map((key) => [key, Reflect.getOwnPropertyDescriptor(object, key)]));

/** The global object, every object and class on it, and their prototypes. */
function sharedObjects(): object[] {
  const typedArray = Object.getPrototypeOf(Int8Array);
  const onGlobal = [...propertiesOf(globalThis).values()].map((property) => property?.value);
  const all = [globalThis, process, process.env, typedArray, ...onGlobal].flatMap((each) => [each, each?.prototype]);
  // The compiler of a bot's TypeScript sets how `Error` writes its stacks, which changes no move.
  return [...new Set(all)].filter((each) => each === Object(each) && each !== Error);
}

function hasChanged(object: object, before: Properties): boolean {
  const keys = Reflect.ownKeys(object);
  if (keys.length !== before.size) return true;
  for (let at = 0; at < keys.length; at++) {
    const was = before.get(keys[at]);
    const now = Reflect.getOwnPropertyDescriptor(object, keys[at]);
    // Node makes some of its own globals on first use.
    const wasLazy = was?.get !== undefined && (object === globalThis || object === process);
    if (!was || !(wasLazy || (Object.is(was.value, now?.value) && was.get === now?.get))) return true;
  }
  return false;
}

export class GlobalsWatch {
  private readonly objects = sharedObjects();
  private readonly before = this.objects.map(propertiesOf);

  /** It takes about a millisecond. */
  check(): void {
    for (let at = 0; at < this.objects.length; at++) {
      if (hasChanged(this.objects[at], this.before[at])) throw new MustPlayApart();
    }
  }
}
