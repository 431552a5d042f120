import type { Reply } from "../../chat/reply.js";
import type { ListRoundKind } from "../../study/round/begin.js";
import { beginRound } from "../../study/round/begin.js";
import { readRoundResult } from "../../study/round/result.js";
import type { Round } from "../../study/round/round.js";
import { openNextStep } from "../../study/round/round.js";
import type { Part } from "../../study/syllabus/parts.js";
import { dayOverview } from "../../study/today/overview.js";
import { needsSmallerDay, noteSmallerDayOffered } from "../../study/today/smaller-day.js";
import { roundEndView } from "../../views/round/end.js";
import type { News } from "../../views/round/news.js";
import { joinNews, NO_NEWS, smallerDayNews } from "../../views/round/news.js";
import { noQuizView, stepView } from "../../views/round/step.js";
import { dueView } from "../../views/today/due.js";
import type { CommandCall } from "../define.js";

type Call = Pick<CommandCall, "context" | "t">;

/** The round's next step, or its end. */
export function drawRound({ context, t }: Call, round: Round, news: News = NO_NEWS): Reply {
  const open = openNextStep(context, round);
  return open ? stepView(open, news, t) : roundEndView(readRoundResult(context, round), news, t);
}

/** With nothing to ask, it shows today's list, which says why. */
export function drawNewRound(call: Call, part: Part, kind: ListRoundKind, news: News = NO_NEWS): Reply {
  const { context, t } = call;
  const round = beginRound(context, part, kind);
  if (!round) return kind === "quiz" ? noQuizView(t, part.key) : dueView(dayOverview(context, part), t, news);
  if (kind !== "day" || !needsSmallerDay(context)) return drawRound(call, round, news);
  noteSmallerDayOffered(context);
  return drawRound(call, round, joinNews(news, smallerDayNews(context.student.dailyLimit, t)));
}
