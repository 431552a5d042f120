import type { Audience, Reply } from "../chat/reply.js";
import type { Caller, Field, Request } from "../chat/request.js";
import { DEFERRED_WORD, deferReply } from "../commands/deferred-reply.js";
import { audienceOf } from "../commands/define.js";
import { FEATURES } from "../commands/features.js";
import type { Invocation } from "../commands/step.js";
import type { Translator } from "../language/translator.js";
import { english } from "../language/translator.js";
import { believedSendTime } from "../scheduling/study-day.js";
import type { Inbox } from "../study/conversation/inbox.js";
import { createInbox } from "../study/conversation/inbox.js";
import { contextFor } from "../study/core/context.js";
import { whenWritable } from "../study/core/services.js";
import type { Question } from "../views/buttons.js";
import type { DrawSheet, Illustrate } from "../views/questions/illustrate.js";
import { type AdmissionDependencies, createAdmission } from "./admission.js";
import { failureReply } from "./failures.js";
import { createIllustration } from "./illustration.js";
import { translatorOutside } from "./language.js";
import { type MenuEntry, menuOf } from "./menu.js";
import type { PlatformEvents } from "./platform-events.js";
import { createPlatformEvents } from "./platform-events.js";
import { missingOption } from "./questions.js";
import { isRapid, REGISTRY, resolve } from "./resolve.js";
import type { RunnerDependencies } from "./runner.js";
import { runRequest } from "./runner.js";

import { createTurns } from "./turns.js";

export type DispatcherDependencies = AdmissionDependencies & RunnerDependencies & { drawSheet?: DrawSheet };

/** All that an adapter knows of the product. */
export interface Dispatcher {
  menu: readonly MenuEntry[];
  /** For the few things that an adapter says itself, to the caller unless another audience is given. */
  translatorFor: (request: Request, audience?: Audience) => Translator;
  /** What can be told of a request before it runs: who will see the reply, and anything that it needs first. */
  preview: (request: Request) => { audience: Audience; field?: Field; takesFile?: boolean };
  /** Never rejects. Undefined when there is nothing to say, as to an edit that changes nothing, or a user who floods on. */
  handle: (request: Request) => Promise<Reply | undefined>;
  /** For a message that does not come from `handle`. */
  illustrate: Illustrate;
  /** How long ago a request was sent, where its platform says. */
  measureDelayMs: (request: Request) => number;
  /** How many requests are waiting for their turn. */
  backlog: () => number;
  suggest: (caller: Caller, target: string, option: string, typed: string) => string[];
  /** Returns the word that `/start` trades for the reply. */
  defer: (caller: Caller, reply: Reply) => Promise<string>;
  /** The word that `/start` trades for the caller's latest deferred reply. */
  deferredWord: string;
  events: PlatformEvents;
  inbox: Inbox;
}

export function createDispatcher(dependencies: DispatcherDependencies): Dispatcher {
  const { services, log } = dependencies;
  const admit = createAdmission(dependencies, services);
  /** This is what the request would run, leaving aside any open question. */
  const invocationOf = (request: Request): Invocation | undefined => {
    const found = resolve(request, contextFor(services, request.caller), undefined, english);
    return "handler" in found && found.target ? found : undefined;
  };
  const turns = createTurns();
  const illustrate = createIllustration(services, log, dependencies.drawSheet);

  return {
    menu: menuOf(FEATURES),
    translatorFor: (request, audience) => translatorOutside(services, request, audience),
    preview: (request) => {
      const invocation = invocationOf(request);
      if (!invocation) return { audience: "private" };
      const [, option] = missingOption(invocation) ?? [];
      const ask = option?.choices ? undefined : option?.ask;
      const field = ask && fieldOf(ask, translatorOutside(services, request));
      return { audience: audienceOf(invocation.handler), field, takesFile: invocation.handler.file !== undefined };
    },
    handle: (request) =>
      admit(request, {
        isRapid: () => isRapid(services, request),
        isForLeavers: () =>
          invocationOf(request)?.handler.isForLeavers === true && contextFor(services, request.caller).student.id !== 0,
        run: () =>
          whenWritable(services, async () => {
            await turns.next();
            return runRequest(dependencies, request);
          }),
      }).then(
        (reply) => (reply?.lines.length ? illustrate(reply) : undefined),
        (error) => failureReply(error, log, translatorOutside(services, request)),
      ),
    illustrate,
    measureDelayMs: ({ sentAt }) => {
      const now = services.clock();
      return now - believedSendTime(sentAt, now);
    },
    backlog: turns.waitingCount,
    suggest: (caller, target, option, typed) =>
      REGISTRY.fromOptions(target, {})?.handler.options?.[option]?.suggest?.(contextFor(services, caller), typed) ?? [],
    defer: (caller, reply) => whenWritable(services, () => deferReply(contextFor(services, caller), reply)),
    deferredWord: DEFERRED_WORD,
    events: createPlatformEvents(services, log, turns),
    inbox: createInbox(services),
  };
}

function fieldOf(ask: Question, t: Translator): Field {
  return { ...ask, question: t.textOf(ask.question), example: ask.example && t.textOf(ask.example) };
}
