import { message } from "../../core/message.js";
import { linkGroups, offerGroupLink, partGroups } from "../../study/groups/link.js";
import { groupLinkOfferView, groupsLinkedView, groupsPartedView } from "../../views/groups/link.js";
import type { Command } from "../define.js";
import { defineAdminCommand, groupTranslator } from "./group-chat.js";

export const link: Command = defineAdminCommand(
  {
    name: "link",
    description: message("group.link.description"),
    example: message("group.link.example"),
    options: { code: { description: message("group.link.option.code") } },
  },
  (call, groupChat, { code }) => {
    const { context, t, wakeDelivery } = call;
    if (!code) return groupLinkOfferView(offerGroupLink(context, groupChat), t);
    if (code.trim().toLowerCase() === "off")
      return groupsPartedView(partGroups(context, groupChat), groupTranslator(call));
    const partner = linkGroups(context, groupChat, code);
    wakeDelivery();
    return groupsLinkedView(partner, groupTranslator(call));
  },
);
