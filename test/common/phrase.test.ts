import { expect, test } from "vitest";
import { badInput, inContext, messageFor } from "../../build/common/errors.js";
import { AS_FLAG, AS_PYTHON, option } from "../../build/common/phrase.js";

test("each surface spells an error's options, and leaves the user's text alone", () => {
  const fail = () => {
    throw badInput`${option("batchSize")} is ${"--force"}. Add ${option("force", true)}.`;
  };
  let error;
  try {
    inContext("a.json", fail);
  } catch (thrown) {
    error = thrown;
  }
  expect([error.message, messageFor(error, AS_FLAG), messageFor(error, AS_PYTHON)]).toEqual([
    'a.json: "batchSize" is --force. Add "force".',
    "a.json: --batch-size is --force. Add --force.",
    "a.json: batch_size is --force. Add force=True.",
  ]);
});
