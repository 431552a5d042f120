import { addressedTo } from "../chat/button.js";
import { linkedNotice } from "../commands/group/admin.js";
import { weeklyView } from "../commands/group/board-view.js";
import { mondayOf } from "../planning/board.js";
import { earliestPoliteInstant } from "../planning/reminder-time.js";
import { groupWithId } from "../store/groups.js";
import type { Parcel } from "../store/outbox.js";
import { type Group, groupToday, partnerOf } from "../study/groups/group.js";
import { planWeeklyPost } from "../study/groups/posts.js";
import type { Study } from "../study/visit.js";
import type { Composed } from "./letter.js";

export function composePost(study: Study, parcel: Parcel): Composed {
  const group = groupWithId(study.db, parcel.groupId);
  if (!group) return undefined;
  return parcel.kind === "board" ? composeResults(study, group, parcel) : composeLinkNotice(study, group, parcel);
}

function composeLinkNotice(study: Study, group: Group, { channel }: Parcel): Composed {
  const partner = partnerOf(study, group);
  return (
    partner && {
      send: ({ sender, nonce }) => sender.post({ chatId: group.chatId, channel }, linkedNotice(partner), nonce),
      onOutcome: () => undefined,
    }
  );
}

function composeResults(study: Study, group: Group, { day, meantForAt }: Parcel): Composed {
  if (group.postPlatform === null || day + 7 < mondayOf(groupToday(study, group))) return undefined;
  const now = study.clock();
  const politeAt = earliestPoliteInstant(meantForAt, now, group.zone);
  if (politeAt > now) return politeAt;
  return {
    send: async ({ sender, rollCall, nonce }) => {
      const reply = await weeklyView({ study, rollCall, group }, day);
      const address = { chatId: group.chatId, channel: group.postChannel };
      return reply ? sender.post(address, addressedTo(undefined, reply), nonce) : { kind: "sent" };
    },
    onOutcome: ({ kind }) => {
      if (kind === "unreachable") planWeeklyPost(study, group, undefined);
    },
  };
}
