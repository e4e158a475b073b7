import { afterAll } from "vitest";
import { cleanUp } from "./cli";

afterAll(cleanUp);
