// The product writes what modules print straight to the descriptor. Here it goes through the stream, where a command
// that runs in this process collects it. This must load before the product.
import fs from "node:fs";

const { stderr } = process;
fs.realWriteSync ??= fs.writeSync;
fs.writeSync = (descriptor, ...rest) =>
  descriptor === 2 ? stderr.write(rest[0]) : fs.realWriteSync(descriptor, ...rest);
