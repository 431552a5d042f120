import { PbfReader } from "pbf";

/** A message's fields by number. Anki's are all whole numbers or texts. */
export function fieldsOf(bytes: Uint8Array): Record<number, number | string | undefined> {
  const fields: Record<number, number | string> = {};
  const reader = new PbfReader(bytes);
  reader.readFields((number) => {
    if (reader.type === 0) fields[number] = reader.readVarint();
    else if (reader.type === 2) fields[number] = reader.readString();
  }, fields);
  return fields;
}
