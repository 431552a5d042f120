import { LIMITS } from "../../../core/limits.js";
import { groupBy } from "../../../core/lists.js";
import { type Message, message } from "../../../core/message.js";
import { Refusal, refusal } from "../../../core/refusal.js";
import { excerpt } from "../../../core/text.js";
import { identifyByGuid } from "../../../parsing/cards.js";
import { plainSide } from "../../../parsing/sides.js";
import { readSides } from "../../anki/cards.js";
import { type Collection, readCollection } from "../../anki/collection.js";
import type { PackedMedia } from "../../anki/package.js";
import { listPackedMedia, unzstd } from "../../anki/package.js";
import { fieldsOf } from "../../anki/protobuf.js";
import { entriesOf } from "../../anki/schedule.js";
import { needsLostMedia, withoutLosses } from "../../anki/sides.js";
import { DEFAULT_DECK } from "../../anki/stock-names.js";
import type { Template } from "../../anki/template.js";
import { startsWith } from "../archives.js";
import type { Document, FileCard, Reader, ZipReader } from "../document.js";
import type { ListedRow, ReadContext } from "../reading.js";

/** By the package's version. A later one also holds the first, with one note that says to update Anki. */
const COLLECTION_ENTRIES = ["collection.anki2", "collection.anki21", "collection.anki21b"];
const ZSTD_VERSION = 3;
const SUSPENDED = -1;
/** `.apkg` and `.colpkg`. */
export const ankiPackage: ZipReader = {
  mostBytes: LIMITS.unpackedBytes,
  claims: (entries) => COLLECTION_ENTRIES.some((name) => name in entries),
  read: (entries, context) =>
    unlessDamaged(() => {
      const stated = entries.meta && fieldsOf(entries.meta)[1];
      const version = Number(stated || 1 + COLLECTION_ENTRIES.findLastIndex((name) => name in entries));
      if (version > COLLECTION_ENTRIES.length) throw refusal("file.anki.tooNew");
      const bytes = entries[COLLECTION_ENTRIES[version - 1] ?? ""];
      if (!bytes) throw new Error("It lacks its collection");
      const isCompressed = version === ZSTD_VERSION;
      return documentOf(
        readCollection(isCompressed ? unzstd(bytes) : bytes),
        listPackedMedia(entries, isCompressed),
        context,
      );
    }),
};

export const ankiCollection: Reader<Uint8Array> = {
  claims: (bytes) => startsWith(bytes, "SQLite format 3\0"),
  read: (bytes, context) => unlessDamaged(() => documentOf(readCollection(bytes), new Map(), context)),
};

/** Storing a picture can fail for reasons that are not the deck's. */
const isStorageFault = (error: unknown): boolean => /^SQLITE_(BUSY|FULL|IOERR)/.test(Object(error).code ?? "");

async function unlessDamaged(read: () => Promise<Document>): Promise<Document> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof Refusal || isStorageFault(error) ? error : refusal("file.anki.damaged");
  }
}

async function documentOf(collection: Collection, packed: PackedMedia, context: ReadContext): Promise<Document> {
  const { sides, media } = await readSides(collection, packed, context);
  const eachSides = sides[Symbol.iterator]();
  const reviews = groupBy(collection.reviews, ({ cardId }) => cardId);
  const cards: FileCard[][] = [];
  const skipped: ListedRow[] = [];
  for (const [index, card] of collection.cards.entries()) {
    const deck = collection.decks.get(card.deckId) ?? [];
    const written: Template = eachSides.next().value;
    const [front, back] = [withoutLosses(written.front), withoutLosses(written.back)];
    const place = message("file.place.card", {
      number: index + 1,
      front: excerpt(plainSide(front.slice(0, LIMITS.noteLength))),
    });
    const cause = needsLostMedia(written.front, written.back) ? message("file.skipped.media") : faultOf(front, back);
    if (cause) skipped.push({ place, cause });
    else {
      const isInDefault = card.deckId === 1 && deck.length === 1 && DEFAULT_DECK.test(deck[0] ?? "");
      const entries = entriesOf(card, reviews.get(card.id) ?? [], collection, context);
      const [identity, isSuspended] = [identifyByGuid(card.guid, card.ord), card.queue === SUSPENDED];
      cards.push([
        { place, deck: isInDefault ? [] : deck, front, back, identity, entries, isSuspended, mayBePrompt: true },
      ]);
    }
  }
  if (collection.droppedReviewCount > 0)
    skipped.unshift({
      place: message("file.place.oldReviews", { count: collection.droppedReviewCount }),
      cause: message("file.skipped.noRoom"),
    });
  return { cards, skipped, mediaLosses: media.listLosses() };
}

/** A student cannot mend a deck as they would a sheet, so such a card is left out and the rest go ahead. */
function faultOf(front: string, back: string): Message | undefined {
  if (!front) return message("file.skipped.emptySide");
  const isLong = [front, back].some((side) => side.length > LIMITS.sideLength && [...side].length > LIMITS.sideLength);
  return isLong ? message("file.skipped.longSide", { most: LIMITS.sideLength }) : undefined;
}
