import { createHash } from "node:crypto";
import { arrangeChoices } from "../../parsing/choices.js";
import { cardsLeft, isHardCard } from "../../planning/cards.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { sittingsOf } from "../../scheduling/sittings.js";
import { historyOf } from "../../store/history.js";
import type { StoredQuestion } from "../../store/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import type { Recorded } from "../marks/receipt.js";
import { readQuestions } from "../questions/bank.js";
import type { Part } from "../syllabus/parts.js";
import { cardsToday } from "../today/cards.js";

export interface OpenCard {
  card: Topic;
  question: StoredQuestion;
  /** The answer among any wrong ones, in an order that changes with each review. */
  choices: string[];
  /** This one included. Absent for a card that is not on today's queue. */
  leftCount?: number;
}

export function nextCard(context: StudentContext, part: Part, isPastLimit: boolean): OpenCard | undefined {
  const queue = cardsToday(context, part);
  const { due, fresh, retries, extra } = queue;
  const open = openCard(context, due[0] ?? fresh[0] ?? retries[0] ?? (isPastLimit ? extra : undefined) ?? 0);
  return open && { ...open, leftCount: cardsLeft(queue) + retries.length || undefined };
}

export function openCard(context: StudentContext, cardId: number): OpenCard | undefined {
  const card = topicById(context, cardId);
  const [question] = card?.kind === "card" ? readQuestions(context, card) : [];
  if (!card || !question) return undefined;
  // A review keeps no state, so the order has to come out the same at the next press.
  const place = (choice: string): string =>
    createHash("sha1").update(`${card.lastEntryId} ${card.id} ${choice}`).digest("hex");
  const choices = arrangeChoices(question, (all) => all.sort((a, b) => place(a).localeCompare(place(b))));
  return { card, question, choices };
}

/** On how many days the card has been missed, if this mark has made it one to do something about. */
export function missesOfHardCard(context: StudentContext, { topic, earlier }: Recorded): number | undefined {
  if (earlier || !topic.progress.lastMarkFailed) return undefined;
  const marks = historyOf(dbOf(context), topic.id).filter((entry) => entry.source !== "baseline");
  const count = sittingsOf(marks, () => rulesFor(context.student, topic)).filter(({ passed }) => !passed).length;
  return isHardCard(count) ? count : undefined;
}
