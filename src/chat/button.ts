import { createHash } from "node:crypto";
import { clip } from "../core/text.js";
import { withinMessage } from "./paging.js";
import type { Button, Reply } from "./reply.js";
import type { Caller } from "./request.js";

// A button is a command in 64 bytes: `owner|target|value|value…`.

const MOST_BYTES = 64;
const LONGEST_LABEL = 60;
const ANYONE = "*";

export interface ButtonCall {
  target: string;
  values: string[];
}

export function encodeCall({ target, values }: ButtonCall): string {
  return [target, ...values].map((part) => part.replace(/[%|]/g, encodeURIComponent)).join("|");
}

export function decodeCall(data: string): ButtonCall {
  const [target = "", ...values] = data.split("|").map((part) => part.replace(/%(25|7C)/g, decodeURIComponent));
  return { target, values };
}

function ownerTag({ platform, userId }: Caller): string {
  return createHash("sha1").update(`${platform}:${userId}`).digest("base64url").slice(0, 8);
}

/** Undefined when the button was sent to someone else. */
export function pressedCall(data: string, caller: Caller): ButtonCall | undefined {
  const owner = data.slice(0, data.indexOf("|"));
  return owner === ANYONE || owner === ownerTag(caller) ? decodeCall(data.slice(owner.length + 1)) : undefined;
}

/** Makes a reply ready to send: within the size of a message, and its buttons tied to `recipient`. */
export function addressedTo(recipient: Caller | undefined, reply: Reply): Reply {
  const owner = recipient ? ownerTag(recipient) : ANYONE;
  const address = ({ label, data, isShared }: Button): Button => {
    const addressed = `${isShared ? ANYONE : owner}|${data}`;
    if (Buffer.byteLength(addressed) > MOST_BYTES) throw new Error(`A button's data is over ${MOST_BYTES} bytes`);
    return { label: clip(label, LONGEST_LABEL), data: addressed };
  };
  const buttons = reply.buttons?.filter((row) => row.length > 0).map((row) => row.map(address));
  return { ...reply, lines: withinMessage(reply.lines), buttons };
}
