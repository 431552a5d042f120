import type { Audience, Reply } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { Message } from "../core/message.js";
import type { Operator } from "../core/operator.js";
import type { Translator } from "../language/translator.js";
import type { StudentContext } from "../study/core/context.js";
import type { CheckChannel } from "../study/games/hosting.js";
import type { CheckRoles, CreateRole } from "../study/groups/roles.js";
import type { RollCall } from "../study/groups/roll-call.js";
import type { ButtonKind, Question } from "../views/buttons.js";
import { outdatedView } from "../views/common.js";

/** All that a handler may ask of the platforms, in whichever process it runs. */
export interface Platforms {
  /** Has the outbox looked at now, and not at the next minute. */
  wakeDelivery: () => void;
  rollCall: RollCall;
  checkRoles: CheckRoles;
  createRole: CreateRole;
  checkChannel: CheckChannel;
}

export interface CommandCall extends Platforms {
  context: StudentContext;
  t: Translator;
  request: Request;
  operator: Operator;
}

export type Work =
  /** It is quick whatever the student holds. */
  | "light"
  /** It reads the caller's whole history, and is quick only while that is small. A handler that does not say does this. */
  | "history"
  /** It reads a pasted list or other people's data, and may be slow for anyone. */
  | "heavy"
  /** It reads or writes a file. */
  | "file";

type WorkDeclaration = Work | ((call: Pick<CommandCall, "context" | "request">, args: Args) => Work);

export interface Option {
  description: Message;
  isRequired?: boolean;
  /** What to ask when it is missing. Without this, the handler gets an empty string. */
  ask?: Question;
  choices?: readonly string[];
  /** It is picked from a server's roles, and given as an id. */
  isRole?: boolean;
  suggest?: (context: StudentContext, typed: string) => string[];
}

export type Args<K extends string = string> = Record<K, string>;

/** What a typed command, a press and an answer all come down to. */
export interface Handler<K extends string = string> {
  name: string;
  audience?: Audience;
  /** It needs nothing of the caller's own, so it may be run by someone who posts anonymously. */
  isImpersonal?: boolean;
  /** A student who is no longer on the allow-list may still use it, to take their data or to leave. */
  isForLeavers?: boolean;
  /** Its text holds marks. Editing the message that ran it runs it again, to correct them. */
  takesMarks?: boolean;
  /** It is tapped many times a minute, so it has its own rate limit. */
  isRapid?: boolean;
  /** Whether a typed text is its right answer, whatever else that text could mean. */
  isRightAnswer?(context: StudentContext, args: Args<K>): boolean;
  /** What a file sent with it is for. */
  file?: Message;
  /** It can act without the options that it would ask for. */
  isComplete?(request: Request, args: Args<K>): boolean;
  work?: WorkDeclaration;
  options?: Record<K, Omit<Option, "description">>;
  run(call: CommandCall, args: Args<K>): Reply | Promise<Reply>;
}

export interface Command<K extends string = string> extends Handler<K> {
  description: Message;
  example: Message;
  options?: Record<K, Option>;
  /** More for `/help name`. */
  details?: readonly Message[];
  /** Tells the options apart in typed text, where `->` between them will not do. */
  fromText?(text: string): Partial<Args<K>>;
}

export interface CommandGroup {
  name: string;
  description: Message;
  example: Message;
  /** The first is what the bare command runs. */
  subcommands: readonly Command[];
  /** The subcommand whose name may be left out before its text. */
  implied?: string;
  work?: WorkDeclaration;
}

/** A command as the menu lists it, with the buttons that it handles. They do its work unless they declare their own. */
export type Feature = (Command | CommandGroup) & {
  actions?: readonly Handler[];
  /** It is one of the few that a short menu lists. */
  isEveryday?: boolean;
  needsGroup?: boolean;
};

export function defineCommand<const K extends string = never>(command: Command<K>): Command {
  return command as Command;
}

export function withWork(work: WorkDeclaration, handlers: Handler[]): Handler[] {
  return handlers.map((handler) => ({ ...handler, work }));
}

export function asRapid(handler: Handler): Handler {
  return { ...handler, isRapid: true };
}

/** `answer` is the text that the button asks for, if it asks. */
export function onPress<T>(
  { target, keys, schema, ask, audience, isForLeavers }: ButtonKind<T>,
  run: (call: CommandCall, values: T, answer: string) => Reply | Promise<Reply>,
): Handler {
  const options: Record<string, { ask?: Question }> = Object.fromEntries(keys.map((key) => [key, {}]));
  if (ask) options.answer = { ask };
  return {
    name: target,
    audience,
    isForLeavers,
    options,
    run: (call, args) => {
      const { data } = schema.safeParse(args);
      return data ? run(call, data, args.answer ?? "") : outdatedView(call.t);
    },
  };
}

export function audienceOf({ audience = "private" }: Handler): Audience {
  return audience;
}
