import type { Audience } from "../chat/reply.js";
import { isSilent, MOST_ROWS } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { RequestStep } from "../commands/step.js";
import { keepBooks } from "../commands/step.js";
import { translatorFor } from "../language/languages.js";
import type { Translator } from "../language/translator.js";
import { english } from "../language/translator.js";
import { contextFor, type StudentContext } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { groupLanguage } from "../study/groups/language.js";
import { takeLanguageOffer } from "../study/settings/language.js";
import { languageOffer } from "../views/language.js";
import { withOffers } from "../views/offers.js";

/** The group's language for what everyone sees, and otherwise the caller's. */
export function translatorOf(context: StudentContext, { groupChat }: Request, audience: Audience): Translator {
  if (groupChat && audience === "group") return translatorFor(groupLanguage(context, groupChat));
  // What is asked in the open, and hides nothing, is answered in the open.
  const isInTheOpen = audience === "caller" && (groupChat?.isOverheard || groupChat?.isAnonymous);
  return translatorFor((isInTheOpen && groupLanguage(context, groupChat)) || context.student.language);
}

/** For what is said outside any handler, which includes that the database cannot be read. */
export function translatorOutside(services: Services, request: Request, audience: Audience = "private"): Translator {
  try {
    const startsWith = () => ({ language: request.language ?? null });
    return translatorOf(contextFor(services, request.caller, { startsWith }), request, audience);
  } catch {
    return translatorFor(request.language);
  }
}

/** The offer is made only once, so it waits for a private reply that has room for it and asks nothing else. */
export const offerLanguage: RequestStep = async (exchange, next) => {
  const {
    context,
    request: { language },
    t,
  } = exchange;
  const reply = await next();
  const hasRoom =
    reply.audience === "private" && !isSilent(reply) && !reply.expects && (reply.buttons?.length ?? 0) < MOST_ROWS;
  return language && t === english && hasRoom && (await keepBooks(exchange, () => takeLanguageOffer(context)))
    ? withOffers(reply, languageOffer(translatorFor(language)))
    : reply;
};
