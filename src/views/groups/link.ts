import type { Reply } from "../../chat/reply.js";
import { say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { GroupName } from "../../study/groups/group.js";
import type { GroupLinkOffer } from "../../study/groups/link.js";
import { shared, shortcut } from "../buttons.js";
import { groupTitle } from "./names.js";

export function groupLinkOfferView(offer: GroupLinkOffer, t: Translator): Reply {
  switch (offer.outcome) {
    case "linked already":
      return {
        lines: [t("group.link.already", { title: groupTitle(offer.partner, t) })],
        buttons: [[shared(shortcut(t.text("group.link.part"), "group link", "off"))]],
      };
    case "anonymous":
      return {
        lines: [t("group.link.anonymous")],
        buttons: [[shared(shortcut(t.text("group.link.sendToMe"), "group link"))]],
      };
    case "issued":
      return {
        lines: [
          t("group.link.howTo", { title: groupTitle(offer.group, t) }),
          t("group.link.code", { code: offer.code }),
          t("group.link.terms", { minutes: offer.minutes }),
        ],
        audience: "private",
      };
  }
}

export function groupsLinkedView(partner: GroupName, t: Translator): Reply {
  return {
    lines: [t("group.link.done", { title: groupTitle(partner, t) }), t("group.link.whatTheySee")],
    audience: "group",
  };
}

export function groupsPartedView(partner: GroupName | undefined, t: Translator): Reply {
  if (!partner) return say(t("group.link.notLinked"));
  return { lines: [t("group.link.parted", { title: groupTitle(partner, t) })], audience: "group" };
}
