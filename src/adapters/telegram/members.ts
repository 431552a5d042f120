import type { ChatMember } from "grammy/types";

export function hasLeft(member: ChatMember): boolean {
  return (
    member.status === "left" || member.status === "kicked" || (member.status === "restricted" && !member.is_member)
  );
}

export function isAdmin({ status }: ChatMember): boolean {
  return status === "creator" || status === "administrator";
}
