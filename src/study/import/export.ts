import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { joinWording } from "../../parsing/questions.js";
import { findMediaHashes } from "../../parsing/sides.js";
import { busyDays, type PlanDay } from "../../planning/plan.js";
import type { Day } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { StudentContext, Topic } from "../core/context.js";
import { planFor } from "../progress/plan.js";
import { readMediaOf } from "../questions/media.js";
import type { StudentRecords, WholeTopic } from "./bundle.js";
import { readStudentRecords, readWholeTopic } from "./bundle.js";

/** What an exported file is written from. */
export interface ExportData extends StudentRecords {
  now: Instant;
  today: Day;
  /** The bot's default, where the student has chosen none. */
  zone: string;
  /** Each is read when the writer asks for it, so no more than one history is held at a time. */
  topics: Iterable<WholeTopic & { media: Buffer[] }>;
}

/** Where a part of an export begins. A topic with many questions can run on from the part before. */
export interface PartStart {
  partNumber: number;
  topicId: number;
  questionIndex: number;
}

/** One file of an export that may need several. */
export interface ExportPart {
  start?: PartStart;
  /** How much more the file can take, after what has been written so far. */
  roomInBytes: () => number;
  /** It is set while the topics are read, if they do not all fit. */
  next?: PartStart;
}

export interface CalendarData {
  studentId: number;
  now: Instant;
  /** Only those with work. */
  days: PlanDay<Topic>[];
}

/** No format takes much more than this for a mark. */
const BYTES_A_MARK = 100;

/** `topics` are those that the format holds, in its order. */
export function readExportData(
  context: StudentContext,
  topics: Topic[],
  holds: "marks" | "questions" | "media",
  part: ExportPart,
): ExportData {
  const { partNumber = 1, topicId = topics[0]?.id, questionIndex = 0 } = part.start ?? {};
  const startIndex = topics.findIndex(({ id }) => id === topicId);
  if (part.start && startIndex < 0) throw new Refusal(message("export.changed"));
  const written = new Set<string>();
  function* readTopicsThatFit(): Generator<WholeTopic & { media: Buffer[] }> {
    for (const topic of topics.slice(startIndex)) {
      const isFirst = topic.id === topicId;
      const skipped = isFirst ? questionIndex : 0;
      const whole = readWholeTopic(context, topic);
      const entries = skipped > 0 ? [] : whole.entries;
      const waiting = holds !== "marks" ? whole.questions.slice(skipped) : whole.questions.slice(0, 1);
      const earlierPrompts = whole.questions.slice(0, skipped).map(({ prompt }) => prompt);
      let room = part.roomInBytes() - entries.length * BYTES_A_MARK;
      const media: Buffer[] = [];
      const questions = waiting.filter((question, index) => {
        if (room < 0 && index > 0) return false;
        const hashes =
          holds === "media" ? findMediaHashes(joinWording(question)).filter((hash) => !written.has(hash)) : [];
        const files = readMediaOf(context, hashes);
        if (room < Infinity)
          room -=
            Buffer.byteLength(JSON.stringify(question)) + files.reduce((sum, { length }) => sum + (4 / 3) * length, 0);
        if (room < 0 && !(isFirst && index === 0)) return false;
        for (const hash of hashes) written.add(hash);
        media.push(...files);
        return true;
      });
      if (isFirst || room >= 0) yield { ...whole, entries, questions, earlierPrompts, media };
      if (room >= 0 || (isFirst && questions.length === waiting.length)) continue;
      part.next = {
        partNumber: partNumber + 1,
        topicId: topic.id,
        questionIndex: isFirst ? skipped + questions.length : 0,
      };
      return;
    }
  }
  const { now, today, zone } = context;
  return { now, today, zone, ...readStudentRecords(context), topics: readTopicsThatFit() };
}

export async function calendarDataOf(context: StudentContext): Promise<CalendarData> {
  return { studentId: context.account.studentId, now: context.now, days: busyDays(await planFor(context)) };
}
