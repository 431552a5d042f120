import { HOUR_MS } from "../scheduling/day.js";
import { patchAccount, type Visit, write } from "./visit.js";

const LIFETIME_MS = HOUR_MS;

/** What the account's next plain message would answer. */
export function openQuestion({ account, now }: Visit): string | undefined {
  return (account.questionExpiresAt ?? 0) > now ? (account.question ?? undefined) : undefined;
}

/** With no question, cancels the open one. */
export function setQuestion(visit: Visit, question: string | undefined): void {
  if (question === undefined && visit.account.question === null) return;
  const questionExpiresAt = question === undefined ? null : visit.now + LIFETIME_MS;
  write(visit, () => patchAccount(visit, { question: question ?? null, questionExpiresAt }));
}
