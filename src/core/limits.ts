import { message } from "./message.js";
import { type Refusal, refusal } from "./refusal.js";

const MB = 1024 * 1024;

/** Each is set above real use. */
export const LIMITS = {
  topics: 20_000,
  // Other programs' files can bring a student only this far, which leaves room for years of reviews.
  marks: 200_000,
  allMarks: 500_000,
  nameLength: 100,
  marksPerLog: 50,
  commandsPerMinute: 60,
  fileBytes: 5 * MB,
  unpackedBytes: 50 * MB,
  rows: 100_000,
  exams: 50,
  papers: 1_000,
  courses: 100,
  questions: 5_000,
  allQuestions: 50_000,
  wrongChoices: 7,
  sideLength: 10_000,
  noteLength: 1_000,
  pictureBytes: 20 * MB,
  soundBytes: 3 * MB,
  // A deck's pictures and sounds are counted apart from the rest of it.
  unpackedMediaBytes: 100 * MB,
  explanationLength: 3_000,
} as const;

export function checkMarksPerLog(count: number): void {
  if (count <= LIMITS.marksPerLog) return;
  throw refusal("limit.marksPerLog", { most: LIMITS.marksPerLog }, message("parsing.example.marks"));
}

export function tooLargeRefusal(): Refusal {
  return refusal("limit.fileSize", { megabytes: LIMITS.fileBytes / MB });
}

export function unpacksTooLargeRefusal(): Refusal {
  return refusal("limit.unpackedSize", { megabytes: LIMITS.unpackedBytes / MB });
}

export function checkRowCount(count: number): void {
  if (count > LIMITS.rows) throw refusal("limit.rows", { most: LIMITS.rows });
}

export function checkTopicCount(count: number): void {
  if (count > LIMITS.topics) throw refusal("limit.topics", { most: LIMITS.topics });
}
