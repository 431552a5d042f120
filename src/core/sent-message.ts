/** A typed message, on a platform where its writer can edit it. */
export interface SentMessage {
  /** The same for a message and its edits. */
  key: string;
  /** The same for the same text. */
  fingerprint: string;
  /** When it was first sent, in milliseconds. */
  writtenAt: number;
  isEdit: boolean;
}
