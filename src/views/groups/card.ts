import { memberCardChart } from "../../charts/member-card.js";
import { type Reply, say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { MemberCard } from "../../study/groups/card.js";
import { personName } from "../common.js";
import { withPicture } from "../picture.js";

export async function memberCardView(card: MemberCard, t: Translator): Promise<Reply> {
  const name = personName(card.name, t);
  const caption = say(t("board.card.caption", { name, count: card.streak }));
  return withPicture(caption, await memberCardChart({ ...card, name }, t), t);
}
