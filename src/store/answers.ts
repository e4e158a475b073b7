/** The answers given in practice. A question has one file for each person, which a later answer replaces. */

import { createHash } from "node:crypto";
import { join } from "node:path";
import { ANSWER_VERSION, type Answer, keyOfQuestion, readAnswer } from "../play/question.js";
import { dataFolder, readAll, store, type Warn } from "./data-folder.js";

export const storedAnswers = (warn: Warn): Promise<Answer[]> =>
  readAll(dataFolder("practice"), { version: ANSWER_VERSION, read: readAnswer }, warn);

export function storeAnswer(answer: Answer): Promise<void> {
  const name = createHash("sha256").update(keyOfQuestion(answer.question)).digest("hex").slice(0, 16);
  return store(join(dataFolder("practice"), `${name}.json`), answer);
}
