import type { Reader, TextReader, ZipReader } from "../document.js";
import { ankiCollection, ankiPackage } from "./anki.js";
import { ankiText } from "./anki-text.js";
import { delimited } from "./delimited.js";
import { gift } from "./gift.js";
import { json } from "./json.js";
import { list } from "./list.js";
import { markdown } from "./markdown.js";
import { moodleXml } from "./moodle-xml.js";
import { obsidian } from "./obsidian.js";
import { word } from "./word.js";
import { workbook } from "./workbook.js";
import { written } from "./written.js";

/** The first that claims a file and can read it does, so the surest signs come first. */
export const TEXT_READERS: readonly TextReader[] = [
  json,
  moodleXml,
  ankiText,
  gift,
  obsidian,
  written,
  markdown,
  delimited,
  list,
];

export const ZIP_READERS: readonly ZipReader[] = [workbook, word, ankiPackage];

export const BINARY_READERS: readonly Reader<Uint8Array>[] = [ankiCollection];

/** No reader needs any other entry, so none is unpacked. */
export const ZIP_ENTRIES_READ: RegExp = /\.(xml|rels)$|^(meta|media|collection\.anki2\w*)$/;
