import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { DrawSheet } from "../../charts/sheet.js";
import type { Reply } from "../../chat/reply.js";
import type { Attachment } from "../../chat/request.js";
import type { Platforms } from "../../commands/define.js";
import { checkFileSize } from "../../commands/import/source.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { RunInLane } from "../../dispatch/routing.js";
import type { App } from "../app.js";
import { download } from "./download.js";
import type { DrawerFunctions } from "./drawer.js";
import { startLane } from "./lane.js";
import { startQueuedProcess } from "./process.js";

export interface Lanes {
  runInLane: RunInLane;
  drawSheet: DrawSheet;
  stop: () => Promise<void>;
}

/** Each may hold a downloaded file on the disk. */
const MOST_WAITING_FILES = 250;
const LONGEST_DRAWING_MS = 10_000;

export function startLanes({ config, services, log }: App, platforms: Platforms): Lanes {
  const { databasePath, operator } = config;
  const lanes = { file: startLane(services.clock, log, platforms), history: startLane(services.clock, log, platforms) };
  const drawer = startQueuedProcess<DrawerFunctions>("drawer.js", LONGEST_DRAWING_MS);
  const folder = resolve(`${databasePath}.downloads`);
  rmSync(folder, { recursive: true, force: true });
  let fileCount = 0;

  /** The bot downloads to the disk before the job joins its lane, so a slow download holds up nobody. */
  async function withDownload(file: Attachment, run: (address: string) => Promise<Reply>): Promise<Reply> {
    checkFileSize(file);
    const address = await file.locate();
    // A Telegram server on this machine has put the file on the disk already.
    if (address.startsWith("file:")) return run(address);
    if (fileCount >= MOST_WAITING_FILES) throw new Refusal(message("dispatch.tooManyWaiting"));
    const path = resolve(folder, randomUUID());
    fileCount++;
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await download(address, path);
      return await run(pathToFileURL(path).href);
    } finally {
      fileCount--;
      await rm(path, { force: true });
    }
  }

  return {
    runInLane: (lane, { groupChat: given, file, ...rest }) => {
      const [isAdmin, groupChat] = [given?.isAdmin, given && { ...given, isAdmin: undefined }];
      const request = { ...rest, eventId: rest.eventId ?? randomUUID() };
      const job = {
        request,
        groupChat,
        databasePath,
        defaultZone: services.defaultZone,
        operator,
      };
      if (!file) return lanes[lane].run(job, isAdmin);
      return withDownload(file, (address) =>
        lanes[lane].run(
          { ...job, file: { name: file.name, size: file.size, isOfAlbum: file.isOfAlbum, address } },
          isAdmin,
        ),
      );
    },
    drawSheet: async (lines) => (await drawer.add((attempt) => attempt((rpc) => rpc.draw(lines)))).sheet,
    stop: async () => void (await Promise.all([lanes.file.stop(), lanes.history.stop(), drawer.stop()])),
  };
}
