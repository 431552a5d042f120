/**
 * It does what `{ ...base, ...patch }` does. Node 20 can give each such copy a hidden class of its own, which slows
 * whatever reads it, so the steps that every request takes use this.
 */
export function patched<T extends object>(base: T, patch: Partial<T>): T {
  return Object.assign({}, base, patch);
}
