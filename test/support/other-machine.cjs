// Loaded with NODE_OPTIONS, this makes Node pass for that of the system in AS_PLATFORM, or with NO_HOME of an unlisted user.
const { AS_PLATFORM, NO_HOME } = process.env;

if (AS_PLATFORM) Object.defineProperty(process, "platform", { value: AS_PLATFORM });
if (NO_HOME) {
  require("node:os").homedir = () => {
    throw new Error("uv_os_homedir returned ENOENT");
  };
  require("node:module").syncBuiltinESMExports();
}
