import { link, type Reply, say } from "../../chat/reply.js";
import type { Caller } from "../../chat/request.js";
import type { Operator } from "../../core/operator.js";
import type { Translator } from "../../language/translator.js";

export function privacyView({ contact, privacyUrl }: Operator, { platform, userId }: Caller, t: Translator): Reply {
  const id = `${platform}:${userId}`;
  return say(
    t("privacy.stored"),
    t("privacy.seen"),
    t("privacy.courses", { rule: t("course.rule") }),
    t("privacy.choices"),
    contact ? t("privacy.contact", { contact, id }) : t("privacy.noContact", { id }),
    ...(privacyUrl ? [t("privacy.policy", { link: link(privacyUrl, privacyUrl) })] : []),
  );
}
