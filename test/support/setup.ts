import "./bot-output";
import "./failing-files";
import "./warm-processes";
import { join } from "node:path";
import { afterAll, beforeEach } from "vitest";
import { fromChunk } from "./chunks.js";
import { cleanUp, ROOT } from "./cli";
import { MAY_BE_WARM, threads } from "./warm-threads";

beforeEach(({ task }) => {
  threads.areWarm = MAY_BE_WARM && !task.tags.includes("slow");
});
afterAll(cleanUp);

// Warm threads hold on to a run's shared memory, so a full collection after each run would free nothing.
const { prototype } = await fromChunk("threads", "ThreadPool");
prototype.realCollection ??= prototype.promptCollection;
prototype.promptCollection = () => threads.areWarm || prototype.realCollection();

// Each test has a home of its own, but they share what is slow to make.
process.env.YAHTZEE_SIM_CACHE = join(ROOT, "build/cache/yahtzee-sim");
process.env.XDG_CACHE_HOME = join(ROOT, "build/cache");

// Node reads extra certificates at every start. Only npm needs them, and gets them back under this name.
process.env.NPM_CA_CERTS ??= process.env.NODE_EXTRA_CA_CERTS ?? "";
delete process.env.NODE_EXTRA_CA_CERTS;
