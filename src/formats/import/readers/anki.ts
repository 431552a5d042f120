import { Decompress } from "fzstd";
import { LIMITS, unpacksTooLargeRefusal } from "../../../core/limits.js";
import { groupBy } from "../../../core/lists.js";
import { type Message, message } from "../../../core/message.js";
import { Refusal, refusal } from "../../../core/refusal.js";
import { excerpt } from "../../../core/text.js";
import { identifyByGuid } from "../../../parsing/cards.js";
import { type AnkiCard, type Collection, readCollection } from "../../anki/collection.js";
import { fieldsOf } from "../../anki/protobuf.js";
import { entriesOf } from "../../anki/schedule.js";
import { needsMedia, textOfSide } from "../../anki/sides.js";
import { renderCard, type Template } from "../../anki/template.js";
import { startsWith } from "../archives.js";
import type { Document, FileCard, Reader, ZipReader } from "../document.js";
import type { ListedRow, ReadContext } from "../reading.js";

/** By the package's version. A later one also holds the first, with one note that says to update Anki. */
const COLLECTION_ENTRIES = ["collection.anki2", "collection.anki21", "collection.anki21b"];
const ZSTD_VERSION = 3;
const SUSPENDED = -1;
/** A window of 64 MB. The decoder allocates whatever the header asks for. */
const LARGEST_WINDOW_EXPONENT = 16;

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
      return documentOf(readCollection(version === ZSTD_VERSION ? unzstd(bytes) : bytes), context);
    }),
};

export const ankiCollection: Reader<Uint8Array> = {
  claims: (bytes) => startsWith(bytes, "SQLite format 3\0"),
  read: (bytes, context) => unlessDamaged(() => documentOf(readCollection(bytes), context)),
};

function unlessDamaged(read: () => Document): Document {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? error : refusal("file.anki.damaged");
  }
}

/** Anki's frame does not say its size, so what comes out is counted. */
function unzstd(bytes: Uint8Array): Uint8Array {
  const [descriptor = 0, window = 0] = bytes.subarray(4, 6);
  const isOneSegment = (descriptor & 0x20) !== 0;
  const statedSize = descriptor >> 6 < 2 ? 0 : Buffer.from(bytes.subarray(0, 16)).readUInt32LE(5);
  if (isOneSegment ? statedSize > LIMITS.unpackedBytes : window >> 3 > LARGEST_WINDOW_EXPONENT)
    throw unpacksTooLargeRefusal();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((chunk) => {
    size += chunk.length;
    if (size > LIMITS.unpackedBytes) throw unpacksTooLargeRefusal();
    chunks.push(chunk);
  });
  stream.push(bytes, true);
  return Buffer.concat(chunks);
}

/** Undefined for a card whose note type or template has gone. */
function sidesOf(
  { noteTypeId, fields, tags, ord }: AnkiCard,
  deck: string[],
  { noteTypes }: Collection,
): Template | undefined {
  const type = noteTypes.get(noteTypeId);
  const template = type?.templates[type.isCloze ? 0 : ord];
  if (!type || !template) return undefined;
  const values = fields.split("\x1f");
  const named = new Map([
    ...Object.entries({ Tags: tags, Type: type.name, Deck: deck.join("::"), Subdeck: deck.at(-1) ?? "" }),
    ...type.fieldNames.map((name, index): [string, string] => [name, values[index] ?? ""]),
  ]);
  return renderCard(template, named, ord + 1);
}

function documentOf(collection: Collection, context: ReadContext): Document {
  const reviews = groupBy(collection.reviews, ({ cardId }) => cardId);
  const cards: FileCard[][] = [];
  const skipped: ListedRow[] = [];
  for (const [index, card] of collection.cards.entries()) {
    const deck = collection.decks.get(card.deckId) ?? [];
    const html = sidesOf(card, deck, collection) ?? { front: "", back: "" };
    const [front, back] = [textOfSide(html.front), textOfSide(html.back)];
    const isOcclusion = card.fields.includes("::image-occlusion:");
    const place = message("file.place.card", { number: index + 1, front: isOcclusion ? "" : excerpt(front) });
    const cause =
      isOcclusion || needsMedia(html.front, html.back) ? message("file.skipped.media") : faultOf(front, back);
    if (cause) skipped.push({ place, cause });
    else {
      const isInDefault = card.deckId === 1 && deck.length === 1 && deck[0] === "Default";
      const entries = entriesOf(card, reviews.get(card.id) ?? [], collection, context);
      const [identity, isSuspended] = [identifyByGuid(card.guid, card.ord), card.queue === SUSPENDED];
      cards.push([{ place, deck: isInDefault ? [] : deck, front, back, identity, entries, isSuspended }]);
    }
  }
  if (collection.droppedReviewCount > 0)
    skipped.unshift({
      place: message("file.place.oldReviews", { count: collection.droppedReviewCount }),
      cause: message("file.skipped.noRoom"),
    });
  return { cards, skipped };
}

/** A student cannot mend a deck as they would a sheet, so such a card is left out and the rest go ahead. */
function faultOf(front: string, back: string): Message | undefined {
  if (!front || !back) return message("file.skipped.emptySide");
  const isLong = [front, back].some((side) => [...side.normalize("NFC")].length > LIMITS.sideLength);
  return isLong ? message("file.skipped.longSide", { most: LIMITS.sideLength }) : undefined;
}
