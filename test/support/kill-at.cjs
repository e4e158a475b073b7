// Loaded with NODE_OPTIONS, this kills the command just before the rename whose number is in KILL_AT.
const fs = require("node:fs");

const { rename } = fs;
let count = 0;
fs.rename = (...args) => {
  if (++count === Number(process.env.KILL_AT)) process.kill(process.pid, "SIGKILL");
  else rename(...args);
};
require("node:module").syncBuiltinESMExports();
