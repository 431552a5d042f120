import { integer } from "drizzle-orm/sqlite-core";

// A column named `…Day` holds a study day, and one named `…At` an instant in milliseconds.

/** Never reused, or an old button would hit a new row. */
export const id = () => integer().primaryKey({ autoIncrement: true });

export const flag = () => integer({ mode: "boolean" }).notNull().default(false);
