import { defineConfig } from "drizzle-kit";

export default defineConfig({
  dialect: "sqlite",
  schema: "./src/store/schema",
  out: "./drizzle",
  casing: "snake_case",
});
