/** What whoever runs the bot has published. */
export interface Operator {
  contact?: string;
  privacyUrl?: string;
  /** A folder of starters of their own. */
  startersPath?: string;
  /** How much one student may store in pictures and sounds. */
  mediaQuotaBytes: number;
}
