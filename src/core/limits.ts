import { Refusal } from "./refusal.js";
import { plural } from "./text.js";

type Limit =
  | "topics"
  | "marks"
  | "nameLength"
  | "marksPerLog"
  | "commandsPerMinute"
  | "fileBytes"
  | "unpackedBytes"
  | "rows"
  | "exams"
  | "noteLength";

const MB = 1024 * 1024;

/** Each is set above real use. */
export const LIMITS: Readonly<Record<Limit, number>> = {
  topics: 5_000,
  marks: 200_000,
  nameLength: 100,
  marksPerLog: 50,
  commandsPerMinute: 60,
  fileBytes: 5 * MB,
  unpackedBytes: 50 * MB,
  rows: 100_000,
  exams: 50,
  noteLength: 500,
};

export function checkMarksPerLog(count: number): void {
  if (count <= LIMITS.marksPerLog) return;
  throw new Refusal(
    `That is more than ${LIMITS.marksPerLog} marks, the most that one message can hold. Send them in parts.`,
    "/log acids 17/20, moles 45%",
  );
}

export function tooLargeRefusal(): Refusal {
  return new Refusal(`That file is over ${LIMITS.fileBytes / MB} MB, the most that I read. Send it in parts.`);
}

export function unpacksTooLargeRefusal(): Refusal {
  return new Refusal(`That file unpacks to over ${LIMITS.unpackedBytes / MB} MB, the most that I read.`);
}

export function checkRowCount(count: number): void {
  if (count > LIMITS.rows)
    throw new Refusal(`That file has over ${plural(LIMITS.rows, "row")}, the most that I read. Send it in parts.`);
}

export function checkTopicCount(count: number): void {
  if (count > LIMITS.topics)
    throw new Refusal(`That would be more than ${plural(LIMITS.topics, "topic")}, the most I keep for one student.`);
}
