import { availableParallelism } from "node:os";
import { wholeNumber } from "../../common/numbers.js";

const MOST_THREADS = 256;

export const threadCount = (threads = Math.min(availableParallelism(), MOST_THREADS)): number =>
  wholeNumber(threads, "--threads", 1, MOST_THREADS);
