import Sqlite from "better-sqlite3";
import { zipSync } from "fflate";
import { PbfWriter } from "pbf";

export const CREATED_AT = Date.parse("2026-01-01T04:00:00Z");

const BACK = "{{FrontSide}}<hr id=answer>";
const NOTE_TYPES = {
  1: {
    name: "Basic",
    type: 0,
    fields: ["Front", "Back"],
    templates: [
      ["{{Front}}", `${BACK}{{Back}}`],
      ["{{Back}}", `${BACK}{{Front}}`],
    ],
  },
  2: {
    name: "Cloze",
    type: 1,
    fields: ["Text", "Extra"],
    templates: [["{{cloze:Text}}", "{{cloze:Text}}{{#Extra}}<br>{{Extra}}{{/Extra}}"]],
  },
};

function protobuf(...fields) {
  const writer = new PbfWriter();
  for (const [index, value] of fields.entries())
    typeof value === "string" ? writer.writeStringField(index + 1, value) : writer.writeVarintField(index + 1, value);
  return Buffer.from(writer.finish());
}

/**
 * A collection in the old or the new schema. A card is `{ fields, guid, ord, deck, type, queue, due, ivl, factor,
 * reviews }`, where a review is `[instant, button]`.
 */
export function collection(cards, { isNew = false, schedVer = 2, sql = "" } = {}) {
  const db = new Sqlite(":memory:");
  db.exec(`create table col (crt, ver, conf, models, decks); create table notes (id integer primary key, guid, mid, tags, flds);
    create table cards (id integer primary key, nid, did, ord, type, queue, due, ivl, factor, odue, odid);
    create table revlog (id integer primary key, cid, ease, factor, type)`);
  const insert = (table, ...values) =>
    db.prepare(`insert or ignore into ${table} values (${values.map(() => "?")})`).run(values);
  const decks = [...new Set(cards.map(({ deck = "Deck" }) => deck))];
  const notes = new Map();
  const [addCard, addReview] = [
    "cards values (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
    "revlog values (?, ?, ?, 2500, ?)",
  ].map((rest) => db.prepare(`insert into ${rest}`));
  db.exec("begin");
  for (const [index, card] of cards.entries()) {
    const {
      fields,
      guid = fields[0],
      ord = 0,
      deck = "Deck",
      type = 0,
      queue = type,
      due = index,
      ivl = 0,
      factor = 0,
      reviews = [],
    } = card;
    if (!notes.has(guid)) notes.set(guid, index + 1);
    insert("notes", notes.get(guid), guid, fields[0].includes("{{c") ? 2 : 1, "", fields.join("\x1f"));
    addCard.run(index + 1, notes.get(guid), decks.indexOf(deck) + 2, ord, type, queue, due, ivl, factor);
    for (const [order, [at, button]] of reviews.entries())
      addReview.run(new Date(at).getTime() + index, index + 1, button, Number(order > 0));
  }
  const types = Object.entries(NOTE_TYPES);
  if (isNew) {
    db.exec(`create table config (KEY, val); create table decks (id, name); create table notetypes (id, name, config);
      create table fields (ntid, ord, name); create table templates (ntid, ord, name, config)`);
    insert("col", CREATED_AT / 1000, 18, "", "", "");
    insert("config", "schedVer", Buffer.from(String(schedVer)));
    for (const [index, name] of decks.entries()) insert("decks", index + 2, name.replaceAll("::", "\x1f"));
    for (const [id, { name, type, fields, templates }] of types) {
      insert("notetypes", Number(id), name, protobuf(type));
      for (const [ord, field] of fields.entries()) insert("fields", Number(id), ord, field);
      for (const [ord, sides] of templates.entries()) insert("templates", Number(id), ord, "Card", protobuf(...sides));
    }
  } else {
    const models = types.map(([id, { name, type, fields, templates }]) => [
      id,
      {
        name,
        type,
        flds: fields.map((field) => ({ name: field })),
        tmpls: templates.map(([qfmt, afmt]) => ({ qfmt, afmt })),
      },
    ]);
    const json = [
      { schedVer },
      Object.fromEntries(models),
      Object.fromEntries(decks.map((name, index) => [index + 2, { name }])),
    ];
    insert("col", CREATED_AT / 1000, 11, ...json.map((value) => JSON.stringify(value)));
  }
  db.exec(`commit; ${sql}`);
  return db.serialize();
}

/** A zstd frame of unstated size, as Anki writes, whose blocks are stored as they are. */
export function zstd(bytes: Buffer) {
  const blocks = [];
  for (let start = 0; start < bytes.length; start += 65_536) {
    const block = bytes.subarray(start, start + 65_536);
    const header = Buffer.alloc(3);
    header.writeUIntLE(8 * block.length + Number(start + block.length === bytes.length), 0, 3);
    blocks.push(header, block);
  }
  return Buffer.concat([Buffer.from("28b52ffd0058", "hex"), ...blocks]);
}

/** A package of version 1, 2 or 3. The later ones hold a dummy collection too. */
export function apkg(cards, version = 3, { media = {}, ...options } = {}) {
  const real = collection(cards, { ...options, isNew: version === 3 });
  const dummy = collection([{ fields: ["Please update Anki", "now"] }]);
  const later = { 2: { "collection.anki21": real }, 3: { "collection.anki21b": zstd(real), meta: protobuf(3) } }[
    version
  ];
  const names = Object.keys(media);
  const listing = new PbfWriter();
  for (const name of names) listing.writeBytesField(1, protobuf(name));
  const list = version === 3 ? zstd(Buffer.from(listing.finish())) : Buffer.from(JSON.stringify({ ...names }));
  const files = names.map((name, index) => [index, [version === 3 ? zstd(media[name]) : media[name], { level: 0 }]]);
  const entries = { "collection.anki2": later ? dummy : real, ...later, ...Object.fromEntries(files) };
  return Buffer.from(
    zipSync({ ...entries, media: names.length > 0 ? list : Buffer.from(version === 3 ? "" : "{}") }, { level: 1 }),
  );
}
