export type ExportFormat = "json" | "csv" | "tracker" | "fluent" | "ics" | "anki";

export const EXPORT_FILE_NAMES: Readonly<Record<ExportFormat, string>> = {
  json: "ebbing.json",
  csv: "marks.csv",
  tracker: "retention-data.json",
  fluent: "spaced-repetition.json",
  ics: "plan.ics",
  anki: "anki.txt",
};

export const EXPORT_FORMATS: readonly ExportFormat[] = Object.keys(EXPORT_FILE_NAMES) as ExportFormat[];
