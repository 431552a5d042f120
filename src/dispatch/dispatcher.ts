import { addressedTo, pressedCall } from "../chat/button.js";
import { type Audience, aside, BLANK, type Reply } from "../chat/reply.js";
import type { Caller, Field, Request } from "../chat/request.js";
import { deferReply } from "../commands/deferred-reply.js";
import type { Handler } from "../commands/define.js";
import { FEATURES } from "../commands/features.js";
import { importCommand } from "../commands/import/import.js";
import type { Log } from "../core/log.js";
import type { Message } from "../core/message.js";
import { attempt, Refusal } from "../core/refusal.js";
import type { Translator } from "../language/translator.js";
import { actOnEvent, RepeatedEvent } from "../study/changes/events.js";
import { openQuestion, setQuestion } from "../study/conversation/questions.js";
import { moveGroup, noteDeparture, removeGroup } from "../study/groups/chats.js";
import type { RollCall } from "../study/groups/roll-call.js";
import { isPlainlyLog } from "../study/marks/log-items.js";
import { isBounced, noteActivity, setReachability } from "../study/reminders/reminders.js";
import type { Services } from "../study/services.js";
import { contextFor, type StudentContext } from "../study/student/context.js";
import { outdatedView } from "../views/common.js";
import { type AdmissionDependencies, createAdmission } from "./admission.js";
import { failureReply } from "./failures.js";
import { type MenuEntry, menuOf } from "./menu.js";
import { readPlainText } from "./plain-text.js";
import { checkChoices, missingOption, questionFor, withAnswer } from "./questions.js";
import { createRegistry, type Invocation } from "./registry.js";

export interface DispatcherDependencies extends AdmissionDependencies {
  services: Services;
  log: Log;
  wakeDelivery: () => void;
  rollCall: RollCall;
}

/** All that an adapter knows of the product. */
export interface Dispatcher {
  menu: readonly MenuEntry[];
  /** For the few things that an adapter says itself. */
  t: Translator;
  /** What can be told of a request before it runs: who will see the reply, and any text that it needs first. */
  preview: (request: Request) => { audience: Audience; field?: Field; takesFile?: boolean };
  /** Never rejects. Undefined for a user who floods on after being told. */
  handle: (request: Request) => Promise<Reply | undefined>;
  suggest: (caller: Caller, target: string, option: string, typed: string) => string[];
  /** Returns the word that `/start` trades for the reply. */
  defer: (caller: Caller, reply: Reply) => string;
  /** With advice, the caller cannot be messaged; with null, they can again. */
  setReachability: (caller: Caller, advice: Message | null) => void;
  /** What happens to a group outside any command. */
  groups: {
    moved: (platform: string, fromChatId: string, toChatId: string) => void;
    lostMember: (member: Caller, chatId: string) => void;
    lostBot: (platform: string, chatId: string) => void;
  };
}

export function createDispatcher(dependencies: DispatcherDependencies): Dispatcher {
  const { services, log, wakeDelivery, rollCall, t } = dependencies;
  const registry = createRegistry(FEATURES);
  const admit = createAdmission(dependencies, services.clock);

  function resolve(
    { input, caller, file }: Request,
    context?: StudentContext,
    heedsQuestion = false,
  ): Invocation | Reply {
    // A file needs no command, and its caption may be anything.
    if (file && input.kind === "text") return registry.fromLine(importCommand.name, "");
    // Nor do cells pasted from a spreadsheet.
    if (input.kind === "text" && /\t.*\n.*\t/.test(input.text))
      return registry.fromLine(importCommand.name, input.text);
    if (input.kind === "line") return registry.fromLine(input.name, input.text);
    if (input.kind === "options") return registry.fromOptions(input.name, input.options) ?? outdatedView(t);
    if (input.kind === "text") {
      const own = context ?? contextFor(services, caller);
      return readPlainText(own, input.text, heedsQuestion ? openQuestion(own) : undefined, registry) ?? outdatedView(t);
    }
    const buttonCall = pressedCall(input.data, caller);
    if (!buttonCall) return aside(t("dispatch.notYours"));
    const invocation = registry.fromCall(buttonCall);
    return invocation ? withAnswer(invocation, input.answer ?? "") : outdatedView(t);
  }

  function invocationOf(request: Request): Invocation | undefined {
    const invocation = attempt(() => resolve(request));
    return invocation instanceof Refusal || !("handler" in invocation) ? undefined : invocation;
  }

  async function respond(request: Request, heedsQuestion = true): Promise<Reply> {
    const { input } = request;
    let handler: Handler | undefined;
    let context: StudentContext | undefined;
    let advice: Message | undefined;
    let reply: Reply;
    // An answer that is refused leaves its question open for another try.
    let keepsQuestion = false;
    try {
      context = contextFor(services, request.caller);
      const invocation = resolve(request, context, heedsQuestion);
      if (!("handler" in invocation)) return invocation;
      handler = invocation.handler;
      if (request.groupChat?.isAnonymous && !handler.isImpersonal) return aside(t("dispatch.anonymous"));
      // The advice is private, so it waits for a reply that is.
      if ((handler.audience ?? "private") === "private" || !isBounced(context))
        advice = inPassing(noteActivity, context);
      if (request.eventId) actOnEvent(context, request.eventId);
      checkChoices(invocation);
      reply =
        questionFor(invocation, t) ??
        (await handler.run({ context, t, request, wakeDelivery, rollCall }, invocation.args));
    } catch (error) {
      // A student who ignores a question and logs a mark has moved on.
      if (
        heedsQuestion &&
        error instanceof Refusal &&
        input.kind === "text" &&
        context &&
        isPlainlyLog(context, input.text, false)
      )
        return respond(request, false);
      reply = failureReply(error, handler, log, t);
      keepsQuestion = input.kind === "text" || error instanceof RepeatedEvent;
    }
    if (context && !keepsQuestion) inPassing((own) => setQuestion(own, reply.expects?.data), context);
    if (advice) return { ...reply, lines: [...reply.lines, BLANK, t.of(advice)], audience: "private" };
    return { ...reply, audience: reply.audience ?? handler?.audience ?? "private" };
  }

  /** Bookkeeping that must neither stop a command that only reads, nor make one that was saved seem lost. */
  function inPassing<T>(note: (context: StudentContext) => T, context: StudentContext): T | undefined {
    try {
      return note(context);
    } catch (err) {
      log.warn({ err }, "Could not store a note about a student");
      return undefined;
    }
  }

  return {
    menu: menuOf(FEATURES, t),
    t,
    preview: (request) => {
      const invocation = invocationOf(request);
      if (!invocation) return { audience: "private" };
      const [, option] = missingOption(invocation) ?? [];
      const { audience = "private", file } = invocation.handler;
      const ask = option?.choices ? undefined : option?.ask;
      const field = ask && { question: t.textOf(ask.question), example: t.textOf(ask.example), isLong: ask.isLong };
      return { audience, field, takesFile: file !== undefined };
    },
    handle: (request) =>
      admit(request, {
        isForLeavers: () =>
          invocationOf(request)?.handler.isForLeavers === true && contextFor(services, request.caller).student.id !== 0,
        run: async () => addressedTo(request.caller, await respond(request)),
      }).catch((error) => failureReply(error, undefined, log, t)),
    suggest: (caller, target, option, typed) =>
      registry.fromOptions(target, {})?.handler.options?.[option]?.suggest?.(contextFor(services, caller), typed) ?? [],
    defer: (caller, reply) => deferReply(contextFor(services, caller), reply),
    setReachability: (caller, advice) => setReachability(contextFor(services, caller), advice),
    groups: {
      moved: (platform, from, to) => moveGroup(services, platform, from, to),
      lostMember: (member, chatId) => noteDeparture(services, member, chatId),
      lostBot: (platform, chatId) => removeGroup(services, platform, chatId),
    },
  };
}
