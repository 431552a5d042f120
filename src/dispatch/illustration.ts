import { hash } from "node:crypto";
import type { Sender } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import type { Services } from "../study/core/services.js";
import { findMedia } from "../study/questions/media.js";
import { createIllustrator, type DrawSheet, drawSheet, type Illustrate } from "../views/questions/illustrate.js";

/** Without `drawElsewhere`, this process draws for itself. */
export function createIllustration(services: Services, log: Log, drawElsewhere: DrawSheet = drawSheet): Illustrate {
  return createIllustrator({
    findMedia: (own) => findMedia(services, own),
    hashText: (text) => hash("sha256", text, "base64url"),
    drawSheet: drawElsewhere,
    log,
  });
}

/** Reminders and games ask questions too. */
export function withIllustration(sender: Sender, illustrate: Illustrate): Sender {
  const { send, post, edit } = sender;
  return {
    ...sender,
    send: async (recipient, reply, nonce) => send(recipient, await illustrate(reply), nonce),
    post: async (address, reply, nonce) => post(address, await illustrate(reply), nonce),
    edit: edit && (async (address, messageId, reply) => edit(address, messageId, await illustrate(reply))),
  };
}
