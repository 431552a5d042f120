import { addressedTo, decodeCall, pressedCall } from "../chat/button.js";
import type { Line, Reply } from "../chat/reply.js";
import { aside, BLANK, SILENCE, say } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { CommandCall, Handler } from "../commands/define.js";
import { audienceOf } from "../commands/define.js";
import { FEATURES } from "../commands/features.js";
import { importCommand } from "../commands/import/import.js";
import type { Log } from "../core/log.js";
import type { Message } from "../core/message.js";
import { attempt, Refusal } from "../core/refusal.js";
import { dateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { english } from "../language/translator.js";
import { openQuestion, setQuestion } from "../study/conversation/questions.js";
import type { StudentContext } from "../study/core/context.js";
import { contextFor } from "../study/core/context.js";
import { actOnEvent, RepeatedEvent } from "../study/core/events.js";
import { isLockedOut, type Services, whenWritable } from "../study/core/services.js";
import type { AskAfterAdmin } from "../study/courses/admins.js";
import { confirmAdminships } from "../study/courses/admins.js";
import { catchUp, courseNews, noteNewsTold } from "../study/courses/catch-up.js";
import { takeWarning } from "../study/groups/warning.js";
import { zoneOfChat } from "../study/groups/zone.js";
import { isPlainlyLog } from "../study/marks/log-items.js";
import { isBounced, noteActivity } from "../study/reminders/reminders.js";
import { checkIn } from "../study/today/check-in.js";
import { outdatedView } from "../views/common.js";
import { withCourseNews } from "../views/courses/news.js";
import { readEdit } from "./edits.js";
import { failureReply } from "./failures.js";
import { translatorOf, withLanguageOffer } from "./language.js";
import { readPlainText } from "./plain-text.js";
import { checkChoices, questionFor, withAnswer } from "./questions.js";
import type { Invocation, Registry } from "./registry.js";
import { createRegistry } from "./registry.js";

export interface RunnerDependencies extends Omit<CommandCall, "context" | "request" | "t"> {
  services: Services;
  log: Log;
  /** Only the bot's own process can ask a platform. */
  askAfterAdmin?: AskAfterAdmin;
}

/** Takes a request that has been let in to its handler. */
export interface Runner {
  registry: Registry;
  /** What it would run, leaving aside any open question. */
  invocationOf: (request: Request) => Invocation | undefined;
  /** Whether it presses, or types an answer for, a button that is tapped many times a minute. */
  isRapid: (request: Request) => boolean;
  /**
   * A failure becomes a reply, unless the database was locked. It is then safe to run the request again, as an event
   * changes things only once.
   */
  run: (request: Request, divert?: Diversion) => Promise<Reply>;
}

/** Returns the reply of a request that it has had run elsewhere, or nothing to let it run here. */
export type Diversion = (context: StudentContext, invocation?: Invocation) => Promise<Reply> | undefined;

export function createRunner({ services, log, askAfterAdmin, ...means }: RunnerDependencies): Runner {
  const registry = createRegistry(FEATURES);

  function resolve(
    { input, caller, file, message }: Request,
    context: StudentContext,
    heedsQuestion: boolean,
    t: Translator,
  ): Invocation | Reply {
    if (message?.isEdit) return file ? SILENCE : readEdit(context, input, message, registry, t);
    if (input.kind === "media") return say(t("dispatch.media"));
    // A file needs no command, and its caption may be anything.
    if (file && input.kind === "text") return registry.fromLine(importCommand.name, "");
    // Nor do cells pasted from a spreadsheet.
    if (input.kind === "text" && /\t.*\n.*\t/.test(input.text))
      return registry.fromLine(importCommand.name, input.text);
    if (input.kind === "line") return registry.fromLine(input.name, input.text);
    if (input.kind === "options") return registry.fromOptions(input.name, input.options) ?? outdatedView(t);
    if (input.kind === "text") {
      const question = heedsQuestion ? openQuestion(context) : undefined;
      return readPlainText(context, input.text, question, registry) ?? outdatedView(t);
    }
    const buttonCall = pressedCall(input.data, caller);
    if (!buttonCall) return aside(t("dispatch.notYours"));
    const invocation = registry.fromCall(buttonCall);
    return invocation ? withAnswer(invocation, input.answer ?? "") : outdatedView(t);
  }

  async function respond(request: Request, divert: Diversion | undefined, heedsQuestion: boolean): Promise<Reply> {
    const { input, caller, groupChat } = request;
    const startsWith = () => ({
      zone: groupChat ? zoneOfChat(services, groupChat) : null,
      language: request.language ?? null,
    });
    const context = contextFor(services, caller, { sentAt: request.sentAt, message: request.message, startsWith });
    const t = translatorOf(context, request, "private");
    // Asked now, as after a write the student would have to be read again for these alone.
    const [hadQuestion, late] = [context.account.question !== null, context.isLate ? [lateLine(context, t)] : []];
    let handler: Handler | undefined;
    let advice: Message | undefined;
    let reply: Reply;
    let hasNews = false;
    // An answer that is refused leaves its question open for another try.
    let keepsQuestion = false;
    let diverted: Promise<Reply> | undefined;
    try {
      // Even telling what plain text means can be long work.
      diverted = input.kind === "text" && !(heedsQuestion && isRapid(request)) ? divert?.(context) : undefined;
      if (diverted) return await diverted;
      const invocation = resolve(request, context, heedsQuestion, t);
      if (!("handler" in invocation)) return addressedTo(caller, invocation);
      handler = invocation.handler;
      if (groupChat?.isAnonymous && !handler.isImpersonal) return aside(t("dispatch.anonymous"));
      if (handler.isForOwners && askAfterAdmin) await confirmAdminships(context, askAfterAdmin);
      diverted = divert?.(context, invocation);
      if (diverted) return await diverted;
      // The advice is private, so it waits for a reply that is.
      if (audienceOf(handler) === "private" || !isBounced(context)) advice = inPassing(() => noteActivity(context));
      inPassing(() => checkIn(context));
      if (audienceOf(handler) === "private")
        hasNews = inPassing(() => catchUp(context, t.text("group.unnamedExam"))) ?? false;
      if (request.eventId) actOnEvent(context, request.eventId);
      checkChoices(invocation);
      const call = { context, request, t: translatorOf(context, request, audienceOf(handler)), ...means };
      reply = questionFor(invocation, request, t) ?? (await handler.run(call, invocation.args));
    } catch (error) {
      if (isLockedOut(error)) throw error;
      // A student who ignores a question and logs a mark has moved on.
      if (
        heedsQuestion &&
        !diverted &&
        !request.message?.isEdit &&
        error instanceof Refusal &&
        input.kind === "text" &&
        isPlainlyLog(context, input.text, false)
      )
        return respond(request, divert, false);
      reply = failureReply(error, handler, log, t);
      keepsQuestion = input.kind === "text" || error instanceof RepeatedEvent;
    }
    const question = reply.expects?.data;
    if (!keepsQuestion && !reply.isFootnote && reply !== SILENCE && (hadQuestion || question))
      await whenWritable(services, () => setQuestion(context, question)).catch(warn);
    // News would be lost in the midst of a question, or in a reply that is not for the student alone.
    if (hasNews && !reply.expects && !reply.isFootnote && reply !== SILENCE && reply.audience !== "group") {
      const news = inPassing(() => courseNews(context)) ?? [];
      inPassing(() => noteNewsTold(context, news));
      reply = withCourseNews(reply, news, t);
    }
    const audience = advice ? "private" : (reply.audience ?? (handler ? audienceOf(handler) : "private"));
    const isOffered = request.language !== undefined && audience === "private" && t === english;
    if (isOffered) reply = inPassing(() => withLanguageOffer(reply, context, request)) ?? reply;
    const notes = advice ? [...late, t.of(advice)] : late;
    if (
      groupChat?.isOverheard &&
      handler?.takesMarks &&
      "text" in input &&
      input.text &&
      inPassing(() => takeWarning(context))
    )
      notes.push(t("telegram.overheard"));
    const lines = notes.length > 0 ? [...reply.lines, BLANK, ...notes] : reply.lines;
    return addressedTo(caller, Object.assign({}, reply, { lines, audience }));
  }

  function isRapid({ input, caller, file }: Request): boolean {
    const question = input.kind === "text" && !file ? openQuestion(contextFor(services, caller)) : undefined;
    const call = input.kind === "press" ? pressedCall(input.data, caller) : question ? decodeCall(question) : undefined;
    return (call && registry.fromCall(call)?.handler.isRapid) ?? false;
  }

  function warn(err: unknown): undefined {
    log.warn({ err }, "Could not store a note about a student");
  }

  /** Bookkeeping must neither stop a command that only reads, nor make one that was saved seem lost. */
  function inPassing<T>(note: () => T): T | undefined {
    try {
      return note();
    } catch (error) {
      return warn(error);
    }
  }

  return {
    registry,
    isRapid,
    invocationOf: (request) => {
      const invocation = attempt(() => resolve(request, contextFor(services, request.caller), false, english));
      return invocation instanceof Refusal || !("handler" in invocation) ? undefined : invocation;
    },
    run: (request, divert) => respond(request, divert, true),
  };
}

function lateLine({ askedOn }: StudentContext, t: Translator): Line {
  return t("dispatch.late", { date: dateWords(askedOn.today, askedOn.today, t) });
}
