import { Refusal } from "./refusal.js";

type Limit = "topics" | "marks" | "nameLength" | "marksPerLog" | "commandsPerMinute";

/** Each is set above real use. */
export const LIMITS: Readonly<Record<Limit, number>> = {
  topics: 5_000,
  marks: 200_000,
  nameLength: 100,
  marksPerLog: 50,
  commandsPerMinute: 60,
};

export function checkMarksPerLog(count: number): void {
  if (count <= LIMITS.marksPerLog) return;
  throw new Refusal(
    `That is more than ${LIMITS.marksPerLog} marks, the most that one message can hold. Send them in parts.`,
    "/log acids 17/20, moles 45%",
  );
}
