import { isSilent } from "../../chat/reply.js";
import { catchUp, courseNews, listAttendances, noteNewsTold, weighCatchUp } from "../../study/courses/catch-up.js";
import { withCourseNews } from "../../views/courses/news.js";
import type { RequestStep } from "../step.js";
import { isPrivate, keepBooks } from "../step.js";

export const catchUpWithCourses: RequestStep = async (exchange, next) => {
  const { context, t } = exchange;
  if (!isPrivate(exchange) || weighCatchUp(context) === "light") return next();
  const attendances = listAttendances(context);
  if (attendances.length > 0) await exchange.rollCall(attendances);
  const hasNews = await keepBooks(exchange, () => catchUp(context, t.text("group.unnamedExam")));
  const reply = await next();
  // News would be lost in the midst of a question, or in a reply that is not for the student alone.
  if (!hasNews || reply.expects || reply.isFootnote || isSilent(reply) || reply.audience === "group") return reply;
  const news = (await keepBooks(exchange, () => courseNews(context))) ?? [];
  await keepBooks(exchange, () => noteNewsTold(context, news));
  return withCourseNews(reply, news, t);
};
