import { HOUR_MS, MINUTE_MS } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import { accountRows } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { transact } from "../core/transact.js";

const LIFETIME_MS = HOUR_MS;
/** A reminder is often read hours after it came. */
const UNPROMPTED_LIFETIME_MS = 12 * HOUR_MS;

/** What the account's next plain message would answer. */
export function openQuestion({ account, now }: StudentContext): string | undefined {
  return (account.questionExpiresAt ?? 0) > now ? (account.question ?? undefined) : undefined;
}

/** With no question, cancels the open one. */
export function setQuestion(context: StudentContext, question: string | undefined, isQuestionUnprompted = false): void {
  if (question === undefined && context.account.question === null) return;
  const lifetimeMs = isQuestionUnprompted ? UNPROMPTED_LIFETIME_MS : LIFETIME_MS;
  const questionExpiresAt = question === undefined ? null : context.now + lifetimeMs;
  transact(context, () =>
    accountRows.update(
      dbOf(context),
      { id: context.account.id },
      { question: question ?? null, questionExpiresAt, isQuestionUnprompted },
    ),
  );
}

const USUAL_ANSWERING_MS = 10 * MINUTE_MS;

/** Until then, the student is likely to be answering what they were last asked. */
export function findEndOfAnswering({ account }: StudentContext): Instant {
  return account.questionExpiresAt === null || account.isQuestionUnprompted
    ? 0
    : account.questionExpiresAt - LIFETIME_MS + USUAL_ANSWERING_MS;
}
