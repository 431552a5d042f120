import { aside, command, inRows, line, type Reply, say, strong } from "../../chat/reply.js";
import type { GroupChat } from "../../core/group-chat.js";
import { Refusal } from "../../core/refusal.js";
import { quote, tidy } from "../../core/text.js";
import { nameKey } from "../../parsing/names.js";
import { readZones } from "../../parsing/zones.js";
import { CODE_MINUTES } from "../../study/conversation/codes.js";
import {
  linkGroups,
  offerGroupLink,
  partGroups,
  resetBoard,
  setGroupZone,
  setWeeklyPost,
} from "../../study/groups/admin.js";
import { displayName, type Group, groupAt, partnerOf } from "../../study/groups/group.js";
import { localMembers, removeMember } from "../../study/groups/membership.js";
import { POST_MINUTE } from "../../study/groups/posts.js";
import type { StudentContext } from "../../study/student/context.js";
import { servicesOf } from "../../study/student/database.js";
import { type Command, defineAction, type Handler, OUTDATED, shared, shortcut, whole } from "../define.js";
import { clockWords, timeWords } from "../words.js";
import { whichZoneView } from "../zone.js";
import { adminGroupChatOf, defineAdminCommand } from "./group-chat.js";

// An anonymous admin presses as themselves, so these buttons are anyone's, and the press is what is checked.

const removeOne = defineAction("remove", { studentId: whole }, { audience: "caller" });
const confirmReset = defineAction("reset", { askedOn: whole }, { audience: "caller" });

const MOST_CANDIDATES = 10;

export const timezone: Command = defineAdminCommand(
  {
    name: "timezone",
    description: "set where the group's weeks and months turn over",
    example: "/group timezone Karachi",
    options: { city: { description: "The nearest big city, such as Karachi", isRequired: true } },
  },
  ({ context }, groupChat, { city }) => {
    if (!city) throw new Refusal("Name the nearest big city.", "/group timezone Karachi");
    const [zone = "", ...others] = readZones(city, context.now);
    if (others.length > 0) {
      return whichZoneView([zone, ...others], context.now, (label, choice) =>
        shared(shortcut(label, "group timezone", choice)),
      );
    }
    setGroupZone(context, groupChat, zone);
    return {
      ...say(`This group's weeks follow ${zone} time, where it is ${clockWords(context.now, zone)}.`),
      replaces: true,
    };
  },
);

export const post: Command = defineAdminCommand(
  {
    name: "post",
    description: "post last week's results here each Monday, or stop",
    example: "/group post here",
    options: { where: { description: "here, or off", choices: ["here", "off"] } },
  },
  ({ context }, groupChat, { where }) => {
    const { zone } = setWeeklyPost(context, groupChat, where === "off" ? undefined : groupChat.channel);
    if (where === "off") return say("The weekly post is off.");
    return say(`Each Monday at ${timeWords(POST_MINUTE)} (${zone} time), I will post last week's results here.`);
  },
);

function removedView(context: StudentContext, groupChat: GroupChat, studentId: number): Reply {
  const member = removeMember(context, groupChat, studentId);
  if (!member) return aside("They are off the board already.");
  return { ...say(line`${strong(member.name)} is off the board. Their own marks are untouched.`), replaces: true };
}

export const remove: Command = defineAdminCommand(
  {
    name: "remove",
    description: "take someone off the board",
    example: "/group remove Sam",
    options: { name: { description: "Their name on the board, or part of it" } },
  },
  ({ context }, groupChat, { name }) => {
    const key = nameKey(tidy(name));
    const matching = localMembers(servicesOf(context), groupAt(servicesOf(context), groupChat)).filter((member) =>
      nameKey(member.name).includes(key),
    );
    const [exact, twin] = matching.filter((member) => nameKey(member.name) === key);
    if (exact && !twin) return removedView(context, groupChat, exact.studentId);
    if (matching.length === 0) {
      throw new Refusal(name ? `Nobody who joined here is called ${quote(name)}.` : "Nobody has joined here.");
    }
    const buttons = matching
      .slice(0, MOST_CANDIDATES)
      .map(({ name: label, studentId }) => shared(removeOne.button(label, { studentId })));
    const hint = matching.length > MOST_CANDIDATES ? " For someone else, give more of their name." : "";
    return { lines: [[`Who shall I take off the board?${hint}`]], buttons: inRows(buttons, 2) };
  },
);

export const reset: Command = defineAdminCommand(
  { name: "reset", description: "start the points boards again from zero", example: "/group reset" },
  ({ context }) => ({
    lines: [["Start this group's points from zero? That cannot be undone. Members keep their streaks and marks."]],
    buttons: [[shared(confirmReset.button("Reset the board", { askedOn: context.today }))]],
  }),
);

export function linkedNotice(partner: Group): Reply {
  return say(
    line`This group and ${strong(partner.title)} are now one class, with one board.`,
    line`If you are on it, its members will see your name, points and streak, and your freshness figure if you share it. To come off: ${command("/group leave")}`,
  );
}

function codeView(context: StudentContext, groupChat: GroupChat): Reply {
  const group = groupAt(servicesOf(context), groupChat);
  const partner = group && partnerOf(servicesOf(context), group);
  if (partner) {
    return {
      lines: [line`This group is one class with ${strong(partner.title)}.`],
      buttons: [[shared(shortcut("Part them", "group link", "off"))]],
    };
  }
  if (groupChat.isAnonymous) {
    return {
      lines: [["The code is private, so I need to know where to send it."]],
      buttons: [[shared(shortcut("Send it to me", "group link"))]],
    };
  }
  const code = offerGroupLink(context, groupChat);
  return {
    ...say(
      line`To make one class with ${strong(displayName(groupChat.title))}, an admin sends this in your group on the other platform:`,
      [command(`/group link ${code}`)],
      `It works once, for ${CODE_MINUTES} minutes. Each side will see the other's names, and I will tell them so.`,
    ),
    audience: "private",
  };
}

export const link: Command = defineAdminCommand(
  {
    name: "link",
    description: "make a Discord server and a Telegram group one class",
    example: "/group link",
    options: { code: { description: "The code from the other group, or off to part them" } },
  },
  ({ context, wakeDelivery }, groupChat, { code }) => {
    if (!code) return codeView(context, groupChat);
    if (code.trim().toLowerCase() === "off") {
      const partner = partGroups(context, groupChat);
      if (!partner) return say("This group is not linked.");
      return { ...say(line`Parted from ${strong(partner.title)}. Each has its own board again.`), audience: "group" };
    }
    const partner = linkGroups(context, groupChat, code);
    wakeDelivery();
    return { ...linkedNotice(partner), audience: "group" };
  },
);

export const adminActions: readonly Handler[] = [
  removeOne.handle(async (call, { studentId }) => removedView(call.context, await adminGroupChatOf(call), studentId)),
  confirmReset.handle(async (call, { askedOn }) => {
    const groupChat = await adminGroupChatOf(call);
    if (Math.abs(call.context.today - askedOn) > 1) return OUTDATED;
    resetBoard(call.context, groupChat);
    return { ...say("The board is back to zero. Points count again from tomorrow."), replaces: true };
  }),
];
