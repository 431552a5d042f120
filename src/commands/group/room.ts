import type { Reply } from "../../chat/reply.js";
import type { Room } from "../../chat/request.js";
import { Refusal } from "../../core/refusal.js";
import { type Args, type Command, type CommandCall, defineCommand } from "../define.js";

export function roomOf({ request }: CommandCall): Room {
  if (request.room) return request.room;
  throw new Refusal("That works in a Discord server or a Telegram group. Add me to your class's, and send it there.");
}

/** Asked of the platform at every use, buttons included, as admins come and go. */
export async function adminRoomOf(call: CommandCall): Promise<Room> {
  const room = roomOf(call);
  if (await room.isAdmin()) return room;
  throw new Refusal("Only this group's admins can do that. Nothing has changed.");
}

export function defineAdminCommand<const K extends string = never>(
  command: Omit<Command<K>, "run"> & { description: string },
  run: (call: CommandCall, room: Room, args: Args<K>) => Reply | Promise<Reply>,
): Command {
  return defineCommand<K>({
    ...command,
    description: `Admins: ${command.description}`,
    audience: "caller",
    isImpersonal: true,
    run: async (call, args) => run(call, await adminRoomOf(call), args),
  });
}
