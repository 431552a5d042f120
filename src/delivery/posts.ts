import { addressedTo } from "../chat/button.js";
import type { SendOutcome } from "../chat/sender.js";
import { translatorFor } from "../language/languages.js";
import type { Translator } from "../language/translator.js";
import { mondayOf } from "../planning/board.js";
import { earliestPoliteInstant, isNight } from "../planning/reminder-time.js";
import { groupWithId, updateGroups } from "../store/groups.js";
import type { OutboxRow } from "../store/outbox.js";
import type { Services } from "../study/core/services.js";
import { classTestWithId, POST_KEY } from "../study/courses/class-tests.js";
import { fingerprintOf } from "../study/groups/daily-post.js";
import { type Group, groupToday, partnerOf } from "../study/groups/group.js";
import { checkedGroupDay, groupDay } from "../study/groups/today.js";
import { weeklyResults } from "../study/groups/weekly-results.js";
import { testPostView } from "../views/courses/class-tests.js";
import { groupsLinkedView } from "../views/groups/link.js";
import { dailyPostView } from "../views/groups/today.js";
import { weeklyPostView } from "../views/groups/weekly-post.js";
import type { ComposedMessage, Decision } from "./composed-message.js";
import { DROP } from "./composed-message.js";

export function composePost(services: Services, row: OutboxRow): Decision {
  const group = groupWithId(services.db, row.groupId);
  if (!group) return DROP;
  const t = translatorFor(group.language);
  if (row.kind === "class test") return composeClassTest(services, group, row, t);
  if (row.kind === "today") return composeDaily(services, group, row, t);
  return row.kind === "board" ? composeResults(services, group, row, t) : composeLinkNotice(services, group, row, t);
}

function composeClassTest({ db }: Services, { chatId }: Group, { key, channel }: OutboxRow, t: Translator): Decision {
  const test = classTestWithId(db, Number(key.slice(POST_KEY.length)));
  if (!test) return DROP;
  const message: ComposedMessage = {
    send: ({ sender, nonce }) => sender.post({ chatId, channel }, addressedTo(undefined, testPostView(test, t)), nonce),
    onOutcome: () => undefined,
  };
  return { action: "send", message };
}

function composeLinkNotice(services: Services, group: Group, { channel }: OutboxRow, t: Translator): Decision {
  const partner = partnerOf(services, group);
  if (!partner) return DROP;
  const message: ComposedMessage = {
    send: ({ sender, nonce }) => sender.post({ chatId: group.chatId, channel }, groupsLinkedView(partner, t), nonce),
    onOutcome: () => undefined,
  };
  return { action: "send", message };
}

function composeResults(services: Services, group: Group, { day, meantForAt }: OutboxRow, t: Translator): Decision {
  if (group.postPlatform === null || day + 7 < mondayOf(groupToday(services, group))) return DROP;
  const now = services.clock();
  const politeAt = earliestPoliteInstant(meantForAt, now, group.zone);
  if (politeAt > now) return { action: "wait", until: politeAt };
  const message: ComposedMessage = {
    send: async ({ sender, rollCall, nonce }) => {
      const results = await weeklyResults(services, rollCall, group, day);
      if (!results) return { kind: "sent" };
      const address = { chatId: group.chatId, channel: group.postChannel };
      return sender.post(address, addressedTo(undefined, weeklyPostView(results, t)), nonce);
    },
    onOutcome: (outcome) => noteBlocking(services, group, outcome),
  };
  return { action: "send", message };
}

function composeDaily(services: Services, group: Group, { day, channel }: OutboxRow, t: Translator): Decision {
  if (group.nextDailyAt === null || channel !== group.postChannel || day !== groupToday(services, group)) return DROP;
  const postedId = group.dailyPost?.day === day ? group.dailyPost.messageId : undefined;
  if (postedId === undefined && isNight(services.clock(), group.zone)) return DROP;
  const address = { chatId: group.chatId, channel };
  let fingerprint = "";
  const message: ComposedMessage = {
    send: async ({ sender, rollCall, nonce }) => {
      // Asking after everyone at every edit would cost more calls than the edits do.
      const today = postedId ? groupDay(services, group) : await checkedGroupDay(services, rollCall, group);
      fingerprint = fingerprintOf(today);
      const reply = addressedTo(undefined, dailyPostView(today, t));
      if (postedId === undefined) return sender.post(address, reply, nonce);
      return sender.edit?.(address, postedId, reply) ?? { kind: "sent" };
    },
    onOutcome: (outcome) => {
      noteBlocking(services, group, outcome);
      if (outcome.kind !== "sent") return;
      const messageId = postedId ?? outcome.messageId ?? "";
      updateGroups(services.db, [group.id], { dailyPost: { day, messageId, fingerprint } });
    },
  };
  return { action: "send", message };
}

/** Posts stay on, as a permission may come back. */
function noteBlocking({ db }: Services, { id }: Group, { kind }: SendOutcome): void {
  if (kind !== "retry" && kind !== "unknown") updateGroups(db, [id], { isPostBlocked: kind !== "sent" });
}
