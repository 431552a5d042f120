import type { FileMedia } from "../import/file-media.js";
import { keepFileMedia } from "../import/file-media.js";
import { findInlineMedia, replaceSources } from "../import/html-media.js";
import type { ReadContext } from "../import/reading.js";
import type { AnkiCard, Collection } from "./collection.js";
import { dropHidden } from "./hidden.js";
import { mayDefineMacros, readMacros } from "./macros.js";
import { isOcclusion, maskByClozes, maskByDrawing } from "./occlusion.js";
import type { PackedMedia } from "./package.js";
import { textOfSide } from "./sides.js";
import type { Template } from "./template.js";
import { renderCard } from "./template.js";

/** A card as HTML. A picture that has masks is given apart from its words. */
interface WrittenCard extends Template {
  occlusion?: { picture: string; mask: (tag: string) => [front: string, back: string] };
}

function listSources(html: string): string[] {
  const names: string[] = [];
  replaceSources(html, (name) => String(names.push(name)));
  return names;
}

/** A card whose note type or template has gone is empty. */
function writeCard(
  { noteTypeId, fields, tags, ord, deckId }: AnkiCard,
  { noteTypes, decks }: Collection,
  packed: PackedMedia,
): WrittenCard {
  const [type, deck = []] = [noteTypes.get(noteTypeId), decks.get(deckId)];
  const template = type?.templates[type.isCloze ? 0 : ord];
  if (!type || !template) return { front: "", back: "" };
  const values = fields.split("\x1f");
  const named = new Map([
    ...Object.entries({ Tags: tags, Type: type.name, Deck: deck.join("::"), Subdeck: deck.at(-1) ?? "" }),
    ...type.fieldNames.map((name, index): [string, string] => [name, values[index] ?? ""]),
  ]);
  if (isOcclusion(fields)) {
    // The fields of Anki's own note type are named in the user's language, and always stand in this order.
    const [shapes = "", image = "", header = "", extra = ""] = values;
    const occlusion = {
      picture: listSources(image)[0] ?? "",
      mask: (tag: string) => maskByClozes(tag, shapes, ord + 1),
    };
    const captions = Array.from(
      shapes.matchAll(/image-occlusion:text:[^{}]*?\btext=((?:\\:|[^:}])*)/g),
      ([, text = ""]) => text.replaceAll("\\:", ":"),
    );
    return { front: [header, ...captions].join("<br>"), back: extra, occlusion };
  }
  const sources = /-Q\.svg/.test(fields) ? listSources(fields) : [];
  const drawing = packed.get(sources.find((name) => name.endsWith("-Q.svg")) ?? "");
  if (!drawing) {
    const { front, back } = renderCard(template, named, ord + 1);
    return { front: dropHidden(front, type.hiddenSelectors), back };
  }
  const picture = listSources(named.get("Image") ?? "")[0] ?? sources.find((name) => !/-[QAO]\.svg$/.test(name)) ?? "";
  const words = (...names: string[]): string => names.map((name) => named.get(name) ?? "").join("<br>");
  const mask = (tag: string) => maskByDrawing(tag, Buffer.from(drawing()).toString());
  return {
    front: words("Header", "Footer"),
    back: words("Remarks", "Extra 1", "Extra 2"),
    occlusion: { picture, mask },
  };
}

/** Each card's front and back, with the pictures and sounds that they show stored. */
export async function readSides(
  collection: Collection,
  packed: PackedMedia,
  context: ReadContext,
): Promise<{ sides: Iterable<Template>; media: FileMedia }> {
  const { cards, noteTypes } = collection;
  const wanted: PackedMedia = new Map();
  const mayShowMedia = (html: string): boolean => /src|data|\[sound:|<svg/i.test(html);
  const typesWithMedia = new Set(
    [...noteTypes].flatMap(([id, { templates }]) => (mayShowMedia(JSON.stringify(templates)) ? id : [])),
  );
  for (const card of cards.filter(({ fields, noteTypeId }) => typesWithMedia.has(noteTypeId) || mayShowMedia(fields))) {
    const { front, back, occlusion } = writeCard(card, collection, packed);
    const html = front + back;
    for (const name of [...listSources(html), occlusion?.picture ?? ""]) {
      const read = packed.get(name);
      if (read) wanted.set(name, read);
    }
    for (const [name, read] of findInlineMedia(html)) wanted.set(name, read);
  }
  const media = await keepFileMedia(wanted, context);
  // Anki keeps a macro from one card to the next, so a deck may define it on just one.
  const ofDeck = readMacros([...new Set(cards.map(({ fields }) => fields).filter(mayDefineMacros))]);
  const ofType = new Map(
    [...noteTypes].map(([id, { preamble, templates }]) => [
      id,
      readMacros([preamble, ...templates.flatMap(({ front, back }) => [front, back])], ofDeck),
    ]),
  );

  function* readEach(): Generator<Template> {
    for (const card of cards) {
      const { front, back, occlusion } = writeCard(card, collection, packed);
      const macros = readMacros([card.fields], ofType.get(card.noteTypeId));
      const pictures = occlusion?.mask(media.tagOf(occlusion.picture)) ?? ["", ""];
      const read = (html: string): string => textOfSide(html, media, macros);
      yield { front: `${read(front)}\n${pictures[0]}`.trim(), back: `${pictures[1]}\n${read(back)}`.trim() };
    }
  }
  return { sides: readEach(), media };
}
