import { affiliationsOf } from "../study/affiliations.js";
import { bundleOf } from "../study/import/bundle.js";
import { planFor } from "../study/plan.js";
import type { Visit } from "../study/visit.js";
import { writeCsv } from "./csv.js";
import { writeOwnExport } from "./ebbing-json.js";
import { writeFluent } from "./fluent.js";
import { writeCalendar } from "./plan.js";
import { writeRetentionData } from "./tracker.js";

interface Exporter {
  fileName: string;
  write: (visit: Visit, studentName: string) => string | Promise<string>;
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
    write: (visit) => asJson(writeOwnExport(visit, bundleOf(visit), affiliationsOf(visit))),
  },
  csv: { fileName: "marks.csv", write: (visit) => writeCsv(bundleOf(visit)) },
  tracker: {
    fileName: "retention-data.json",
    write: (visit, name) => asJson(writeRetentionData(visit, bundleOf(visit), name)),
  },
  fluent: { fileName: "spaced-repetition.json", write: (visit) => asJson(writeFluent(visit, bundleOf(visit))) },
  ics: { fileName: "plan.ics", write: async (visit) => writeCalendar(visit, await planFor(visit)) },
};

export const EXPORT_FORMATS: readonly string[] = Object.keys(EXPORTERS);
