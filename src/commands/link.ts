import { message } from "../core/message.js";
import {
  answerInvitation,
  linkedAccounts,
  offerLink,
  openInvitation,
  otherAccounts,
  remindThrough,
  unlinkAccounts,
} from "../study/account/link.js";
import {
  confirmUnlink,
  decideLink,
  invitationAnswerView,
  invitationView,
  linkCodeView,
  linkedView,
  notLinkedView,
  unlinkedView,
  unlinkQuestionView,
} from "../views/account/link.js";
import { outdatedView } from "../views/common.js";
import { defineCommand, type Feature, onPress, withWork } from "./define.js";

export const link: Feature = {
  ...defineCommand({
    name: "link",
    description: message("link.description"),
    example: message("link.example"),
    details: [message("link.details.code"), message("link.details.linked")],
    options: { code: { description: message("link.option.code") } },
    run: ({ context, request, t }, { code }) => {
      const word = code.trim().toLowerCase();
      if (word !== "" && word !== "here" && word !== "off") return invitationView(openInvitation(context, code), t);
      const [other] = otherAccounts(context);
      if (!other) return word ? notLinkedView(t) : linkCodeView(offerLink(context, request.callerName), t);
      if (word === "off") return unlinkQuestionView(other, t);
      if (word === "here") remindThrough(context, context.account.id);
      return linkedView(linkedAccounts(context), t);
    },
  }),
  actions: [
    // The other account may be a large one.
    ...withWork("heavy", [
      onPress(decideLink, async ({ context, t }, { draftId, isYes }) =>
        invitationAnswerView(await answerInvitation(context, draftId, isYes > 0), t),
      ),
    ]),
    onPress(confirmUnlink, ({ context, t }, { otherId }) =>
      unlinkAccounts(context, otherId) ? unlinkedView(t) : outdatedView(t),
    ),
  ],
};
