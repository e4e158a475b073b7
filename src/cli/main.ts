#!/usr/bin/env node
/** The command's entry point. It loads the rest only under a Node that can run it. */

// Every Node in the range of package.json's "engines" can require an ES module, and no other can.
if ((process.features as { require_module?: boolean }).require_module) {
  const { runProgram } = await import("./program.js");
  await runProgram(process.argv.slice(2));
} else {
  process.stderr.write(
    `yahtzee-sim: This is Node ${process.versions.node}, and it needs 20.19 or a later 20, or 22.12 or later. ` +
      "Install one from https://nodejs.org.\n",
  );
  process.exitCode = 1;
}
