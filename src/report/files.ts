import type { Result } from "../analysis/record.js";
import { csvFiles } from "./csv.js";
import { reportPage } from "./html/page.js";

/** The contents of a result's files, by name. */
export const resultFiles = (result: Result): Record<string, string> => ({
  ...csvFiles(result),
  "result.json": `${JSON.stringify(result)}\n`,
  "report.html": reportPage(result),
});

export { reportPage };
