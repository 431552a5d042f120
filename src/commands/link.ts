import { aside, command, line, type Reply, say, strong } from "../chat/reply.js";
import { transact } from "../study/changes/transact.js";
import { CODE_MINUTES } from "../study/conversation/codes.js";
import { draftsOf } from "../study/conversation/drafts.js";
import { remindedAccount } from "../study/reminders/schedule.js";
import type { StudentContext } from "../study/student/context.js";
import {
  type Invitation,
  linkAccounts,
  offerLink,
  otherAccounts,
  readInvitation,
  remindThrough,
  unlinkAccounts,
} from "../study/student/link.js";
import { defineAction, defineCommand, type Feature, OUTDATED, shortcut, whole } from "./define.js";

const invitations = draftsOf<Invitation>("link");
const decide = defineAction("link", { draftId: whole, isYes: whole });
const unlink = defineAction("unlink", { otherId: whole });

const platformWords = ({ platform }: { platform: string }): string =>
  platform.replace(/^./, (first) => first.toUpperCase()).replace(/\/.*/, "");

function linkedView(context: StudentContext): Reply {
  const reminded = remindedAccount(context);
  const others = otherAccounts(context).map(platformWords).join(" and ");
  return {
    lines: [
      [
        `This account and your ${others} one are one student, with one history and one set of points. Reminders go to ${platformWords(reminded)}.`,
      ],
    ],
    buttons: [
      [
        ...(reminded.id === context.account.id ? [] : [shortcut("Remind me here", "link", "here")]),
        shortcut("Unlink", "link", "off"),
      ],
    ],
    replaces: true,
  };
}

function codeView(context: StudentContext, ownerName: string): Reply {
  return say(
    "To use one history on both Discord and Telegram, send me this from your other account:",
    [command(`/link ${offerLink(context, ownerName)}`)],
    `It works once, for ${CODE_MINUTES} minutes. Show it to nobody: whoever uses it sees all your marks.`,
  );
}

function invitationView(context: StudentContext, code: string): Reply {
  const invitation = readInvitation(context, code);
  const draftId = invitations.keep(context, invitation);
  return {
    lines: [
      line`Join this account to ${strong(invitation.ownerName)} on ${platformWords(invitation)}? Go on only if that is you.`,
      ["Both will see all the topics and marks of both, under that account's settings. The merge cannot be undone."],
    ],
    buttons: [[decide.button("Yes, that is me", { draftId, isYes: 1 }), decide.button("No", { draftId, isYes: 0 })]],
  };
}

export const link: Feature = {
  ...defineCommand({
    name: "link",
    description: "Use one history on both Discord and Telegram",
    example: "/link",
    details: [
      "It gives a code to send from your other account.",
      "Once linked, add here to get reminders here, or off to unlink.",
    ],
    options: { code: { description: "The code from your other account; or here; or off" } },
    run: ({ context, request }, { code }) => {
      const word = code.trim().toLowerCase();
      const [other] = otherAccounts(context);
      if (word !== "" && word !== "here" && word !== "off") return invitationView(context, code);
      if (!other)
        return word
          ? say(line`This account is not linked. To link it: ${command("/link")}`)
          : codeView(context, request.callerName);
      if (word === "off") {
        return {
          lines: [
            [
              `Unlink? Everything stays with this account, and your ${platformWords(other)} one starts empty, off its boards.`,
            ],
          ],
          buttons: [[unlink.button("Yes, unlink", { otherId: other.id })]],
        };
      }
      if (word === "here") remindThrough(context, context.account.id);
      return linkedView(context);
    },
  }),
  actions: [
    decide.handle(({ context }, { draftId, isYes }) =>
      transact(context, () => {
        const invitation = invitations.take(context, draftId)?.content;
        if (!invitation) return aside("That question is closed.");
        if (!isYes) return { ...say("Not linked, and that code is now spent."), replaces: true };
        linkAccounts(context, invitation);
        return linkedView(context);
      }),
    ),
    unlink.handle(({ context }, { otherId }) => {
      if (!otherAccounts(context).some(({ id }) => id === otherId)) return OUTDATED;
      unlinkAccounts(context);
      return { ...say("Unlinked. Your history and reminders stay here."), replaces: true };
    }),
  ],
};
