import type { Reader, TextReader, ZipReader } from "../document.js";
import { ankiCollection, ankiPackage } from "./anki.js";
import { ankiText } from "./anki-text.js";
import { delimited } from "./delimited.js";
import { json } from "./json.js";
import { list } from "./list.js";
import { markdown } from "./markdown.js";
import { obsidian } from "./obsidian.js";
import { workbook } from "./workbook.js";

/** The first that claims a file reads it, so the surest signs come first. */
export const TEXT_READERS: readonly TextReader[] = [json, ankiText, obsidian, markdown, delimited, list];

export const ZIP_READERS: readonly ZipReader[] = [workbook, ankiPackage];

export const BINARY_READERS: readonly Reader<Uint8Array>[] = [ankiCollection];

/** No reader needs any other entry, so none is unpacked. */
export const ZIP_ENTRIES_READ: RegExp = /\.(xml|rels)$|^(meta|collection\.anki2\w*)$/;
