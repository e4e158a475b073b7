import type { Result } from "../../analysis/record.js";
import { recordFiles, reportPage } from "../html/print.js";
import { csvFiles } from "./csv.js";
import { runReport } from "./report.js";

/** The contents of a result's files, by name. */
export const resultFiles = (result: Result): Record<string, string> => ({
  ...csvFiles(result),
  ...recordFiles(result, runReport(result)),
});

export const resultPage = (result: Result): string => reportPage(runReport(result));
