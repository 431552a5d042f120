// A starter is a file at LANGUAGE/LEVEL/SUBJECT, in any format that the importer reads. The folders are the whole index.

import { hash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { getOrAdd, present } from "../../core/lists.js";
import type { Operator } from "../../core/operator.js";
import { withoutRegion } from "../../language/languages.js";
import { packageFile } from "../../package-file.js";
import { fitName } from "../../parsing/names.js";
import type { StarterLevel } from "../../parsing/starter-names.js";

const BUILT_IN = packageFile("starters");
/** A button holds a level's chosen subjects as the bits of one number. */
const MOST_SUBJECTS = 30;

function listFolder(folder: string, wantsFolders: boolean): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries
    .filter((entry) => entry.isDirectory() === wantsFolders && !/^[.~]/.test(entry.name))
    .map(({ name }) => name)
    .sort();
}

/** Those in `language` come first. An operator's file takes the place of a built-in one of its name. */
export function listLevels({ startersPath }: Operator, language: string): StarterLevel[] {
  const levels = new Map<string, StarterLevel>();
  for (const root of present([startersPath, BUILT_IN])) {
    for (const tag of listFolder(root, true)) {
      for (const folder of listFolder(join(root, tag), true)) {
        const name = fitName(folder.normalize());
        const key = hash("sha1", `${withoutRegion(tag)}/${name}`, "base64url").slice(0, 6);
        const isInLanguage = withoutRegion(tag) === withoutRegion(language);
        const { subjects } = getOrAdd(levels, key, (): StarterLevel => ({ key, name, isInLanguage, subjects: [] }));
        for (const file of listFolder(join(root, tag, folder), false)) {
          const subject = fitName(parse(file).name.normalize());
          if (subjects.length < MOST_SUBJECTS && !subjects.some((other) => other.name === subject))
            subjects.push({ name: subject, path: join(root, tag, folder, file) });
        }
      }
    }
  }
  return [...levels.values()]
    .filter(({ subjects }) => subjects.length > 0)
    .sort((a, b) => Number(b.isInLanguage) - Number(a.isInLanguage));
}
