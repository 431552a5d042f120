import type { Reply } from "../../chat/reply.js";
import { say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { InvitationAnswer, LinkCode, LinkedAccounts, OpenInvitation } from "../../study/account/link.js";
import type { Account } from "../../study/core/context.js";
import { defineButton, type NumberButton, shortcut, whole } from "../buttons.js";
import { personName, questionClosedView } from "../common.js";

export const decideLink: NumberButton<"draftId" | "isYes"> = defineButton("link", { draftId: whole, isYes: whole });
export const confirmUnlink: NumberButton<"otherId"> = defineButton("unlink", { otherId: whole });

const platformName = ({ platform }: { platform: string }, t: Translator): string =>
  t.text("link.platform", { platform });

export function linkCodeView({ code, minutes }: LinkCode, t: Translator): Reply {
  return say(t("link.howTo"), t("link.code", { code }), t("link.terms", { minutes }));
}

export function invitationView(invitation: OpenInvitation, t: Translator): Reply {
  const { draftId, ownerName } = invitation;
  return {
    lines: [
      t("link.question", { name: personName(ownerName, t), platform: platformName(invitation, t) }),
      t("link.warning"),
    ],
    buttons: [
      [
        decideLink.button(t.text("link.confirm"), { draftId, isYes: 1 }),
        decideLink.button(t.text("common.no"), { draftId, isYes: 0 }),
      ],
    ],
  };
}

export function invitationAnswerView(answer: InvitationAnswer, t: Translator): Reply {
  switch (answer.outcome) {
    case "linked":
      return linkedView(answer.accounts, t);
    case "declined":
      return { lines: [t("link.declined")], replaces: true };
    case "closed":
      return questionClosedView(t);
  }
}

export function linkedView({ others, reminded, isRemindedHere }: LinkedAccounts, t: Translator): Reply {
  const platforms = others
    .map((other) => platformName(other, t))
    .reduce((first, second) => t.text("link.twoPlatforms", { first, second }));
  return {
    lines: [t("link.linked", { others: platforms, reminded: platformName(reminded, t) })],
    buttons: [
      [
        ...(isRemindedHere ? [] : [shortcut(t.text("link.remindHere"), "link", "here")]),
        shortcut(t.text("link.unlink.button"), "link", "off"),
      ],
    ],
    replaces: true,
  };
}

export function notLinkedView(t: Translator): Reply {
  return say(t("link.notLinked"));
}

export function unlinkQuestionView(other: Account, t: Translator): Reply {
  return {
    lines: [t("link.unlink.question", { platform: platformName(other, t) })],
    buttons: [[confirmUnlink.button(t.text("link.unlink.confirm"), { otherId: other.id })]],
  };
}

export function unlinkedView(t: Translator): Reply {
  return { lines: [t("link.unlink.done")], replaces: true };
}
