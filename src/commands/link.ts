import { aside, command, line, type Reply, say, strong } from "../chat/reply.js";
import { CODE_MINUTES } from "../study/codes.js";
import { draftsOf } from "../study/drafts.js";
import {
  type Invitation,
  linkAccounts,
  offerLink,
  otherAccounts,
  readInvitation,
  remindThrough,
  unlinkAccounts,
} from "../study/link.js";
import { remindedAccount } from "../study/reminders.js";
import { type Visit, write } from "../study/visit.js";
import { defineAction, defineCommand, type Feature, OUTDATED, shortcut, whole } from "./define.js";

const invitations = draftsOf<Invitation>("link");
const decide = defineAction("link", { draftId: whole, isYes: whole });
const unlink = defineAction("unlink", { otherId: whole });

const platformWords = ({ platform }: { platform: string }): string =>
  platform.replace(/^./, (first) => first.toUpperCase()).replace(/\/.*/, "");

function linkedView(visit: Visit): Reply {
  const reminded = remindedAccount(visit);
  const others = otherAccounts(visit).map(platformWords).join(" and ");
  return {
    lines: [
      [
        `This account and your ${others} one are one student, with one history and one set of points. Reminders go to ${platformWords(reminded)}.`,
      ],
    ],
    buttons: [
      [
        ...(reminded.id === visit.account.id ? [] : [shortcut("Remind me here", "link", "here")]),
        shortcut("Unlink", "link", "off"),
      ],
    ],
    replaces: true,
  };
}

function codeView(visit: Visit, ownerName: string): Reply {
  return say(
    "To use one history on both Discord and Telegram, send me this from your other account:",
    [command(`/link ${offerLink(visit, ownerName)}`)],
    `It works once, for ${CODE_MINUTES} minutes. Show it to nobody: whoever uses it sees all your marks.`,
  );
}

function invitationView(visit: Visit, code: string): Reply {
  const invitation = readInvitation(visit, code);
  const draftId = invitations.keep(visit, invitation);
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
    run: ({ visit, request }, { code }) => {
      const word = code.trim().toLowerCase();
      const [other] = otherAccounts(visit);
      if (word !== "" && word !== "here" && word !== "off") return invitationView(visit, code);
      if (!other)
        return word
          ? say(line`This account is not linked. To link it: ${command("/link")}`)
          : codeView(visit, request.callerName);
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
      if (word === "here") remindThrough(visit, visit.account.id);
      return linkedView(visit);
    },
  }),
  actions: [
    decide.handle(({ visit }, { draftId, isYes }) =>
      write(visit, () => {
        const invitation = invitations.take(visit, draftId)?.content;
        if (!invitation) return aside("That question is closed.");
        if (!isYes) return { ...say("Not linked, and that code is now spent."), replaces: true };
        linkAccounts(visit, invitation);
        return linkedView(visit);
      }),
    ),
    unlink.handle(({ visit }, { otherId }) => {
      if (!otherAccounts(visit).some(({ id }) => id === otherId)) return OUTDATED;
      unlinkAccounts(visit);
      return { ...say("Unlinked. Your history and reminders stay here."), replaces: true };
    }),
  ],
};
