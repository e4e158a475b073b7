import "./failing-files";
import { afterAll } from "vitest";
import { cleanUp } from "./cli";

afterAll(cleanUp);

// Node reads extra certificates at every start. Only npm needs them, and gets them back under this name.
process.env.NPM_CA_CERTS ??= process.env.NODE_EXTRA_CA_CERTS ?? "";
delete process.env.NODE_EXTRA_CA_CERTS;
