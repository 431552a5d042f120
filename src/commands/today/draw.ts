import type { Reply } from "../../chat/reply.js";
import { hasQuiz } from "../../study/questions/bank.js";
import { nextCard } from "../../study/review/cards.js";
import { startQuiz } from "../../study/review/quiz.js";
import { nextStep } from "../../study/review/review.js";
import { EVERYTHING, partWithKey } from "../../study/syllabus/parts.js";
import { dayOverview } from "../../study/today/overview.js";
import { cardFrontView } from "../../views/questions/cards.js";
import { type AfterQuiz, questionView } from "../../views/questions/quiz.js";
import type { Place } from "../../views/today/buttons.js";
import { dueView } from "../../views/today/due.js";
import { type News, NO_NEWS } from "../../views/today/entries.js";
import { finishedReminderView, reminderView } from "../../views/today/reminder.js";
import { reviewEndView, stepView } from "../../views/today/review.js";
import type { CommandCall } from "../define.js";

export const START: Place = { view: "review", skipped: 0, partKey: EVERYTHING.key };

/** The message that a place stands for, as things are now. A review takes the topics first, and then the cards. */
export function draw({ context, t }: CommandCall, place: Place, news: News = NO_NEWS): Reply {
  const { view, skipped } = place;
  const part = partWithKey(context, place.partKey);
  if (view === "due") return dueView(dayOverview(context, part), t, news);
  if (view === "reminder") {
    const overview = dayOverview(context);
    return reminderView(overview, "daily", t, news) ?? finishedReminderView(overview, t, news);
  }
  const step = view === "cards" || view === "more" ? undefined : nextStep(context, part, skipped, view === "extra");
  const isRetry = step?.reason === "retry";
  // A retry's questions have only just been answered, so it waits for the cards and is rated.
  const card = !step || isRetry ? nextCard(context, part, view === "more") : undefined;
  const quiz = step && !isRetry && hasQuiz(step.topic) && startQuiz<AfterQuiz>(context, step.topic, { place });
  if (quiz) return questionView(quiz, t, news);
  if (card) return cardFrontView(card, place, t, news);
  if (step) return stepView(step, place, t, news);
  return view === "review" || view === "extra"
    ? reviewEndView(dayOverview(context, part), place, t, news)
    : dueView(dayOverview(context, part), t, news);
}
