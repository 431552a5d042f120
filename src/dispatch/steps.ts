import type { Reply } from "../chat/reply.js";
import { catchUpWithCourses } from "../commands/courses/steps.js";
import { audienceOf } from "../commands/define.js";
import { refuseAnonymous, warnIfOverheard } from "../commands/groups/group-chat.js";
import { noteSignOfLife } from "../commands/remind.js";
import type { Exchange, RequestStep } from "../commands/step.js";
import { withNote } from "../commands/step.js";
import { patched } from "../core/patched.js";
import { dateWords } from "../language/dates.js";
import { actOnEvent } from "../study/core/events.js";
import { offerLanguage, translatorOf } from "./language.js";
import { askForOptions, keepQuestion } from "./questions.js";

const noteLateness: RequestStep = async ({ context, t }, next) => {
  const {
    isLate,
    askedOn: { today },
  } = context;
  const reply = await next();
  return isLate ? withNote(reply, t("dispatch.late", { date: dateWords(today, today, t) })) : reply;
};

const claimEvent: RequestStep = ({ context, request }, next) => {
  if (request.eventId) actOnEvent(context, request.eventId);
  return next();
};

/** A request goes down this list to its handler, and the reply comes back up it. */
const STEPS: readonly RequestStep[] = [
  refuseAnonymous,
  warnIfOverheard,
  noteSignOfLife,
  noteLateness,
  offerLanguage,
  catchUpWithCourses,
  keepQuestion,
  claimEvent,
  askForOptions,
];

export async function runSteps(exchange: Exchange, index = 0): Promise<Reply> {
  const step = STEPS[index];
  // An awaited promise settles in fewer turns than a returned one, and every request passes here once for each step.
  if (step) return await step(exchange, (changed = exchange) => runSteps(changed, index + 1));
  const {
    context,
    request,
    invocation: { handler, args },
  } = exchange;
  const audience = audienceOf(handler);
  const reply = await handler.run({ ...exchange, t: translatorOf(context, request, audience) }, args);
  return patched(reply, { audience: reply.audience ?? audience });
}
