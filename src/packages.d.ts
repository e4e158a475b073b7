// Types for the packages that ship none.
declare module "seedrandom/lib/tychei.js" {
  export default function tychei(seed: string): import("seedrandom").PRNG;
}

declare module "jstat" {
  const jstat: {
    studentt: Record<"inv" | "cdf", (value: number, freedom: number) => number>;
    normal: Record<"inv" | "cdf", (value: number, mean: number, sd: number) => number>;
  };
  export default jstat;
}
