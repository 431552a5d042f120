import { hash } from "node:crypto";
import { patched } from "../core/patched.js";
import { clip } from "../core/text.js";
import { withinMessage } from "./paging.js";
import type { Button, Reply } from "./reply.js";
import { MOST_IN_A_ROW, MOST_ROWS } from "./reply.js";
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
  const escaped = (part: string): string => (/[%|]/.test(part) ? part.replace(/[%|]/g, encodeURIComponent) : part);
  return values.reduce((data, value) => `${data}|${escaped(value)}`, escaped(target));
}

export function decodeCall(data: string): ButtonCall {
  const [target = "", ...values] = data.split("|").map((part) => part.replace(/%(25|7C)/g, decodeURIComponent));
  return { target, values };
}

function ownerTag({ platform, userId }: Caller): string {
  return hash("sha1", `${platform}:${userId}`, "base64url").slice(0, 8);
}

/** Undefined when the button was sent to someone else. */
export function pressedCall(data: string, caller: Caller): ButtonCall | undefined {
  const owner = data.slice(0, data.indexOf("|"));
  return owner === ANYONE || owner === ownerTag(caller) ? decodeCall(data.slice(owner.length + 1)) : undefined;
}

/** Makes a reply ready to send: within the size of a message, and its buttons tied to `recipient`. */
export function addressedTo(recipient: Caller | undefined, reply: Reply): Reply {
  const owner = recipient ? ownerTag(recipient) : ANYONE;
  const dataOf = ({ data, isShared }: Button): string => `${isShared ? ANYONE : owner}|${data}`;
  const fits = (button: Button): boolean => Buffer.byteLength(dataOf(button)) <= MOST_BYTES;
  const address = (button: Button): Button => {
    if (!fits(button)) throw new Error(`A button's data is over ${MOST_BYTES} bytes`);
    return { label: clip(button.label, LONGEST_LABEL), data: dataOf(button) };
  };
  const buttons = reply.buttons?.filter((row) => row.length > 0).map((row) => row.map(address));
  // Discord would refuse it, so a test on any platform should fail.
  if (buttons && (buttons.length > MOST_ROWS || buttons.some((row) => row.length > MOST_IN_A_ROW)))
    throw new Error("A reply has too many buttons");
  // A platform that takes no typed answer offers it as a button, if it fits in one.
  const expects = reply.expects && fits(reply.expects) ? address(reply.expects) : undefined;
  return patched(reply, { lines: withinMessage(reply.lines), buttons, expects });
}
