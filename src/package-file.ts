import { fileURLToPath } from "node:url";

/** This file is one folder below the package's root in the source, in the library and in the bundled program alike. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
