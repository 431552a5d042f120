import { writeAnkiText } from "../../formats/anki/write.js";
import { writeCalendar } from "../../formats/calendar.js";
import { writeCsv } from "../../formats/csv.js";
import { writeOwnExport } from "../../formats/ebbing-json/write.js";
import type { ExportFormat } from "../../formats/export.js";
import { writeFluent } from "../../formats/fluent.js";
import { writeRetentionData } from "../../formats/tracker.js";
import type { Translator } from "../../language/translator.js";
import type { CourseContent } from "../../planning/course.js";
import { affiliationsOf } from "../../study/account/affiliations.js";
import type { StudentContext } from "../../study/core/context.js";
import { readTopicsAndCards } from "../../study/core/records.js";
import { listTaughtTopics } from "../../study/courses/teachers.js";
import { readCourseMedia } from "../../study/courses/versions.js";
import type { ExportData, ExportPart } from "../../study/import/export.js";
import { calendarDataOf, readExportData } from "../../study/import/export.js";
import { hasMedia } from "../../study/questions/media.js";
import { bySubjectAndSection } from "../../study/syllabus/listing.js";

/** The courses of one export share the room for their pictures and sounds. */
function createCourseMediaReader(context: StudentContext): (content: CourseContent) => Buffer[] | undefined {
  let usedBytes = 0;
  return (content) => {
    const media = readCourseMedia(context, content, usedBytes);
    for (const { length } of media ?? []) usedBytes += length;
    return media;
  };
}

/** Gives the file's text a piece at a time. Without `part`, everything goes in one file. */
export async function writeExport(
  context: StudentContext,
  format: ExportFormat,
  studentName: string,
  t: Translator,
  part: ExportPart = { roomInBytes: () => Infinity },
): Promise<Iterable<string>> {
  if (format === "ics") return [await writeCalendar(await calendarDataOf(context), t)];
  const all = readTopicsAndCards(context, "with archived");
  const active = all.filter(({ isArchived }) => !isArchived);
  const read = (topics: typeof all): ExportData =>
    readExportData(context, topics, format === "json" ? "media" : format === "anki" ? "questions" : "marks", part);
  switch (format) {
    case "json":
      return writeOwnExport(
        read(all),
        affiliationsOf(context),
        part.start?.partNumber,
        createCourseMediaReader(context),
      );
    case "csv":
      return writeCsv(read(bySubjectAndSection(all)));
    case "tracker":
      return writeRetentionData(read(active), studentName);
    case "fluent":
      return writeFluent(read(active));
    case "anki": {
      const own = read(active.filter(({ questionCount }) => questionCount > 0)).topics;
      return writeAnkiText(part.start ? [own] : [listTaughtTopics(context), own]);
    }
  }
}

export function leavesOutMedia(context: StudentContext, format: ExportFormat): boolean {
  if (format !== "json") return format !== "ics" && hasMedia(context);
  const readMedia = createCourseMediaReader(context);
  return affiliationsOf(context).teaching.some(({ content }) => !readMedia(content));
}
