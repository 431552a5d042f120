/** What whoever runs the bot has published. */
export interface Operator {
  contact?: string;
  privacyUrl?: string;
}
