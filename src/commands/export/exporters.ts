import { writeAnkiText } from "../../formats/anki/write.js";
import { writeCalendar } from "../../formats/calendar.js";
import { writeCsv } from "../../formats/csv.js";
import { writeOwnExport } from "../../formats/ebbing-json/write.js";
import type { ExportFormat } from "../../formats/export.js";
import { writeFluent } from "../../formats/fluent.js";
import { writeJson } from "../../formats/json.js";
import { writeRetentionData } from "../../formats/tracker.js";
import type { Translator } from "../../language/translator.js";
import { affiliationsOf } from "../../study/account/affiliations.js";
import type { StudentContext } from "../../study/core/context.js";
import { bundleOf } from "../../study/import/bundle.js";
import { calendarDataOf, exportDataOf } from "../../study/import/export.js";
import { bySubjectAndSection } from "../../study/syllabus/listing.js";

type Exporter = (context: StudentContext, studentName: string, t: Translator) => string | Promise<string>;

/** Each asks the service for what its format needs, and hands that to the format's writer. */
export const EXPORTERS: Readonly<Record<ExportFormat, Exporter>> = {
  json: (context) => writeJson(writeOwnExport(exportDataOf(context), affiliationsOf(context))),
  csv: (context) => writeCsv(bySubjectAndSection(bundleOf(context).topics)),
  tracker: (context, studentName) => writeJson(writeRetentionData(exportDataOf(context), studentName)),
  fluent: (context) => writeJson(writeFluent(exportDataOf(context))),
  anki: (context) => writeAnkiText(bundleOf(context)),
  ics: async (context, _, t) => writeCalendar(await calendarDataOf(context), t),
};
