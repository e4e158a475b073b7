import { availableParallelism } from "node:os";
import { wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";

const MOST_THREADS = 256;

export const threadCount = (threads = Math.min(availableParallelism(), MOST_THREADS)): number =>
  wholeNumber(threads, option("threads"), 1, MOST_THREADS);
