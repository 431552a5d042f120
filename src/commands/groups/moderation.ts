import { message } from "../../core/message.js";
import { tidy } from "../../core/text.js";
import { nameKey } from "../../parsing/names.js";
import { barredFrom, liftBar } from "../../study/groups/bars.js";
import { removeMember, removeMemberNamed } from "../../study/groups/removal.js";
import { barLiftedView, liftChosen, removalView, removeChosen, whichBarView } from "../../views/groups/admin.js";
import { type Command, type Handler, onPress } from "../define.js";
import { adminGroupChatOf, defineAdminCommand } from "./group-chat.js";

function removing(about: Pick<Command, "name" | "description" | "example">, bars: boolean): Command {
  return defineAdminCommand(
    { ...about, options: { name: { description: message("group.remove.option.name") } } },
    ({ context, t }, groupChat, { name }) =>
      removalView(removeMemberNamed(context, groupChat, name, t.text("common.unnamedPerson"), bars), t),
  );
}

export const remove: Command = removing(
  { name: "remove", description: message("group.remove.description"), example: message("group.remove.example") },
  false,
);

export const bar: Command = removing(
  { name: "bar", description: message("group.bar.description"), example: message("group.bar.example") },
  true,
);

export const unbar: Command = defineAdminCommand(
  {
    name: "unbar",
    description: message("group.unbar.description"),
    example: message("group.unbar.example"),
    options: { name: { description: message("group.unbar.option") } },
  },
  ({ context, t }, groupChat, args) => {
    const [all, key] = [barredFrom(context, groupChat), nameKey(tidy(args.name))];
    const [only, another] = all.filter(({ name }) => key && nameKey(name) === key);
    if (only && !another) return barLiftedView(liftBar(context, groupChat, only.id), t);
    const alike = all.filter(({ name }) => nameKey(name).includes(key));
    return whichBarView(alike.length > 0 ? alike : all, t);
  },
);

export const moderationActions: readonly Handler[] = [
  onPress(removeChosen, async (call, { studentId, bars }) =>
    removalView(removeMember(call.context, await adminGroupChatOf(call), studentId, bars === 1), call.t),
  ),
  onPress(liftChosen, async (call, { barId }) =>
    barLiftedView(liftBar(call.context, await adminGroupChatOf(call), barId), call.t),
  ),
];
