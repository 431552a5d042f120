import { planFor } from "../study/exams/plan.js";
import { bundleOf } from "../study/import/bundle.js";
import { affiliationsOf } from "../study/student/affiliations.js";
import type { StudentContext } from "../study/student/context.js";
import { writeCsv } from "./csv.js";
import { writeOwnExport } from "./ebbing-json.js";
import { writeFluent } from "./fluent.js";
import { writeCalendar } from "./plan.js";
import { writeRetentionData } from "./tracker.js";

interface Exporter {
  fileName: string;
  write: (context: StudentContext, studentName: string) => string | Promise<string>;
}

/** Indenting is for people, and would double a file too big for them to read. */
const LONGEST_INDENTED = 200_000;

function asJson(value: object): string {
  const compact = JSON.stringify(value);
  return `${compact.length > LONGEST_INDENTED ? compact : JSON.stringify(value, null, 2)}\n`;
}

export type ExportFormat = "json" | "csv" | "tracker" | "fluent" | "ics";

/** The formats are handed their data, so that the worker which reads them need not load the store. */
export const EXPORTERS: Readonly<Record<ExportFormat, Exporter>> = {
  json: {
    fileName: "ebbing.json",
    write: (context) => asJson(writeOwnExport(context, bundleOf(context), affiliationsOf(context))),
  },
  csv: { fileName: "marks.csv", write: (context) => writeCsv(bundleOf(context)) },
  tracker: {
    fileName: "retention-data.json",
    write: (context, name) => asJson(writeRetentionData(context, bundleOf(context), name)),
  },
  fluent: { fileName: "spaced-repetition.json", write: (context) => asJson(writeFluent(context, bundleOf(context))) },
  ics: { fileName: "plan.ics", write: async (context) => writeCalendar(context, await planFor(context)) },
};

export const EXPORT_FORMATS: readonly string[] = Object.keys(EXPORTERS);
