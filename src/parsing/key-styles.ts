/** The ways in which a file says which choice is right. These are also the words of `--keys`. */
export const KEY_STYLES = ["letters", "text", "from-1", "from-0"] as const;

export type KeyStyle = (typeof KEY_STYLES)[number];
