/** In Node, the solvers that the public functions keep between calls get their tables from the store. */

import { takeTablesFrom } from "../api/solvers.js";
import { PRIVATE } from "../solver/allocator.js";
import { TableStore } from "./store.js";

takeTablesFrom((rules) => new TableStore(rules, { allocator: PRIVATE }));

export { solverFor } from "../api/solvers.js";
