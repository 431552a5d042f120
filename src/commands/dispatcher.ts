import { addressedTo, decodeCall, pressedCall } from "../chat/button.js";
import type { Log } from "../chat/log.js";
import { type Audience, aside, BLANK, type Reply } from "../chat/reply.js";
import type { Caller, Field, Request } from "../chat/request.js";
import { holdsMark } from "../parsing/log-line.js";
import { attempt, Refusal } from "../parsing/refusal.js";
import { moveGroup, noteDeparture, removeGroup } from "../study/groups/chats.js";
import { openQuestion, setQuestion } from "../study/questions.js";
import { isBounced, noteActivity, setReachability } from "../study/reminders.js";
import { actOnEvent, beginVisit, RepeatedEvent, type Study, type Visit } from "../study/visit.js";
import { checkChoices, missingOption, questionFor, withAnswer } from "./asking.js";
import { type Feature, type Handler, OUTDATED } from "./define.js";
import { createDoor, type DoorDependencies } from "./door.js";
import { failureReply } from "./failures.js";
import { FEATURES } from "./features.js";
import type { RollCall } from "./group/roll-call.js";
import { holdReply } from "./held.js";
import { importCommand } from "./import/import.js";
import { plainTextAction } from "./log/log.js";
import { createRegistry, type Invocation } from "./registry.js";

export interface DispatcherDependencies extends DoorDependencies {
  study: Study;
  log: Log;
  wakeDelivery: () => void;
  rollCall: RollCall;
}

/** All that an adapter knows of the product. */
export interface Dispatcher {
  features: readonly Feature[];
  /** What can be told of a request before it runs: who will see the reply, and any text that it needs first. */
  preview: (request: Request) => { audience: Audience; field?: Field; takesFile?: boolean };
  /** Never rejects. Undefined for a user who floods on after being told. */
  handle: (request: Request) => Promise<Reply | undefined>;
  suggest: (caller: Caller, target: string, option: string, typed: string) => string[];
  /** Returns the word that `/start` trades for the reply. */
  hold: (caller: Caller, reply: Reply) => string;
  /** With advice, the caller cannot be messaged; with null, they can again. */
  setReachability: (caller: Caller, advice: string | null) => void;
  /** What happens to a group outside any command. */
  groups: {
    moved: (platform: string, fromChatId: string, toChatId: string) => void;
    lostMember: (member: Caller, chatId: string) => void;
    lostBot: (platform: string, chatId: string) => void;
  };
}

const NOT_YOURS = aside("That button is someone else's. Send the command yourself to get your own.");
const ANONYMOUS = aside("You are posting anonymously, so I cannot tell whose marks are whose. Message me privately.");

export function createDispatcher(dependencies: DispatcherDependencies): Dispatcher {
  const { study, log, wakeDelivery, rollCall } = dependencies;
  const registry = createRegistry(FEATURES);
  const door = createDoor(dependencies, study.clock);

  function resolve({ input, caller, file }: Request, question?: string): Invocation | Reply {
    // A file needs no command, and its caption may be anything.
    if (file && input.kind === "text") return registry.fromLine(importCommand.name, "");
    // Nor do cells pasted from a spreadsheet.
    if (input.kind === "text" && /\t.*\n.*\t/.test(input.text))
      return registry.fromLine(importCommand.name, input.text);
    if (input.kind === "line") return registry.fromLine(input.name, input.text);
    if (input.kind === "options") return registry.fromOptions(input.name, input.options) ?? OUTDATED;
    const call =
      input.kind === "press" ? pressedCall(input.data, caller) : decodeCall(question ?? plainTextAction.data);
    if (!call) return NOT_YOURS;
    const invocation = registry.fromCall(call);
    return invocation ? withAnswer(invocation, (input.kind === "press" ? input.answer : input.text) ?? "") : OUTDATED;
  }

  function invocationOf(request: Request): Invocation | undefined {
    const invocation = attempt(() => resolve(request));
    return invocation instanceof Refusal || !("handler" in invocation) ? undefined : invocation;
  }

  async function respond(request: Request, heedsQuestion = true): Promise<Reply> {
    const { input } = request;
    let handler: Handler | undefined;
    let visit: Visit | undefined;
    let advice: string | undefined;
    let reply: Reply;
    // An answer that is refused leaves its question open for another try.
    let keepsQuestion = false;
    try {
      visit = beginVisit(study, request.caller);
      const invocation = resolve(request, heedsQuestion ? openQuestion(visit) : undefined);
      if (!("handler" in invocation)) return invocation;
      handler = invocation.handler;
      if (request.room?.isAnonymous && !handler.isImpersonal) return ANONYMOUS;
      // The advice is private, so it waits for a reply that is.
      if ((handler.audience ?? "private") === "private" || !isBounced(visit)) advice = inPassing(noteActivity, visit);
      if (request.eventId) actOnEvent(visit, request.eventId);
      checkChoices(invocation);
      reply =
        questionFor(invocation) ?? (await handler.run({ visit, request, wakeDelivery, rollCall }, invocation.args));
    } catch (error) {
      // A student who ignores a question and logs a mark has moved on.
      if (heedsQuestion && error instanceof Refusal && input.kind === "text" && holdsMark(input.text))
        return respond(request, false);
      reply = failureReply(error, handler, log);
      keepsQuestion = input.kind === "text" || error instanceof RepeatedEvent;
    }
    if (visit && !keepsQuestion) inPassing((own) => setQuestion(own, reply.expects?.data), visit);
    if (advice) return { ...reply, lines: [...reply.lines, BLANK, [advice]], audience: "private" };
    return { ...reply, audience: reply.audience ?? handler?.audience ?? "private" };
  }

  /** Bookkeeping that must neither stop a command that only reads, nor make one that was saved seem lost. */
  function inPassing<T>(note: (visit: Visit) => T, visit: Visit): T | undefined {
    try {
      return note(visit);
    } catch (err) {
      log.warn({ err }, "Could not store a note about a student");
      return undefined;
    }
  }

  return {
    features: FEATURES,
    preview: (request) => {
      const invocation = invocationOf(request);
      if (!invocation) return { audience: "private" };
      const [, option] = missingOption(invocation) ?? [];
      const { audience = "private", file } = invocation.handler;
      return { audience, field: option?.choices ? undefined : option?.ask, takesFile: file !== undefined };
    },
    handle: (request) =>
      door(request, {
        isForLeavers: () =>
          invocationOf(request)?.handler.isForLeavers === true && beginVisit(study, request.caller).student.id !== 0,
        run: async () => addressedTo(request.caller, await respond(request)),
      }).catch((error) => failureReply(error, undefined, log)),
    suggest: (caller, target, option, typed) =>
      registry.fromOptions(target, {})?.handler.options?.[option]?.suggest?.(beginVisit(study, caller), typed) ?? [],
    hold: (caller, reply) => holdReply(beginVisit(study, caller), reply),
    setReachability: (caller, advice) => setReachability(beginVisit(study, caller), advice),
    groups: {
      moved: (platform, from, to) => moveGroup(study, platform, from, to),
      lostMember: (member, chatId) => noteDeparture(study, member, chatId),
      lostBot: (platform, chatId) => removeGroup(study, platform, chatId),
    },
  };
}
