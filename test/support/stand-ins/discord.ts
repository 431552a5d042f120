import type { IncomingMessage } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { checkChoices, checkCommands, checkModal, readContent } from "./discord-rules.js";
import { type Answer, type Call, demand, type Json, type Message, StandIn } from "./server.js";

export const DISCORD_TOKEN = "stand-in.discord.secret";
export const APPLICATION_ID = "900000000000000001";

const EPHEMERAL = 64;
const ok = (json: Json): Answer => ({ status: 200, json });

export function discordError(status: number, code: number, message: string): Answer {
  return { status, json: { code, message } };
}

/** Ids are above 2^53, so that any trip through a number would show. */
export const dmChannelOf = (userId: string) => String(BigInt(userId) + 500000000000000000n);

export interface Exchange {
  payload: Json;
  sentAt: number;
  callbackType?: number;
  acknowledgedAt?: number;
  original?: Message;
  /** The last message that this interaction made or changed. */
  message?: Message;
  modal?: Json;
  choices?: Json[];
  isDeferredEphemeral?: boolean;
}

export class DiscordStandIn extends StandIn {
  token = DISCORD_TOKEN;
  commands: Json[] = [];
  identifies: Json[] = [];
  resumeCount = 0;
  /** While set, the gateway answers a handshake with a proxy's 502. */
  isGatewayDown = false;
  refusedHandshakes = 0;
  /** View Channel, Send Messages, Embed Links, Attach Files and Send Messages in Threads. */
  appPermissions = (1n << 10n) | (1n << 11n) | (1n << 14n) | (1n << 15n) | (1n << 38n);
  /** DM channels whose user takes no messages. */
  readonly closedDms = new Set<string>();
  /** Nicknames by `server:user`. Anyone else has left. */
  readonly members = new Map<string, string>();
  /** Those among them who have the role that can manage the server. */
  readonly admins = new Set<string>();
  /** Every server's, besides the one that everyone has. The bot has the second. */
  readonly roles: Json[] = [
    { id: "5", name: "Admin", permissions: "32", position: 9 },
    { id: "6", name: "Ebbing", permissions: "0", position: 5, managed: true },
  ];
  /** One that `isHidden` is left out of the list, as every channel is that the bot cannot view. */
  readonly channels: Json[] = [];
  /** The bot was removed from these while it was offline. It is in every other server that has a member. */
  readonly removedFrom = new Set<string>();
  loginsLeft = 1000;
  /** As `server:user:role`. */
  readonly heldRoles = new Set<string>();
  readonly files = new Map<string, Buffer>();
  readonly exchanges = new Map<string, Exchange>();
  private readonly nonces = new Map<string, Message>();
  private readonly gateway = new WebSocketServer({
    server: this.server,
    verifyClient: (_, done) => {
      this.refusedHandshakes += Number(this.isGatewayDown);
      this.changed();
      done(!this.isGatewayDown, 502);
    },
  }).on("connection", (socket) => this.greet(socket));
  private socket: WebSocket | undefined;
  private sequence = 0;
  private lastId = 800000000000000000n;

  override async close() {
    for (const socket of this.gateway.clients) socket.terminate();
    await super.close();
  }

  get sessionCount() {
    return this.gateway.clients.size;
  }

  dispatch(t: string, d: Json) {
    this.socket?.send(JSON.stringify({ op: 0, s: ++this.sequence, t, d }));
  }

  dropGateway(code: number) {
    this.socket?.close(code);
  }

  /** Delivers an interaction; one that has an id already is being delivered again. */
  interact(fields: Json): Exchange {
    const id = fields.id ?? String(++this.lastId);
    const base = { application_id: APPLICATION_ID, version: 1, entitlements: [], authorizing_integration_owners: {} };
    const payload = { ...base, app_permissions: String(this.appPermissions), id, token: `token${id}`, ...fields };
    const exchange = this.exchanges.get(payload.token) ?? { payload, sentAt: performance.now() };
    this.exchanges.set(payload.token, exchange);
    this.dispatch("INTERACTION_CREATE", payload);
    return exchange;
  }

  private greet(socket: WebSocket) {
    socket.on("error", () => undefined);
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 45_000 } }));
    socket.on("message", (frame) => {
      const { op, d } = JSON.parse(String(frame));
      if (op === 1) socket.send(JSON.stringify({ op: 11 }));
      if (op !== 2 && op !== 6) return;
      if (d.token !== this.token) return socket.close(4004);
      this.socket = socket;
      if (op === 6) {
        this.resumeCount++;
        this.dispatch("RESUMED", {});
      } else {
        this.identifies.push(d);
        const user = { id: APPLICATION_ID, username: "Ebbing", discriminator: "0", bot: true };
        const resume_gateway_url = this.root.replace("http", "ws");
        const serverIds = new Set([...this.members.keys()].map((key) => key.split(":")[0]));
        const ids = [...serverIds].filter((id) => !this.removedFrom.has(id));
        this.dispatch("READY", {
          user,
          guilds: ids.map((id) => ({ id, unavailable: true })),
          session_id: "s",
          resume_gateway_url,
          application: { id: APPLICATION_ID },
        });
        for (const id of ids) this.dispatch("GUILD_CREATE", { id, name: "", channels: [], roles: [], members: [] });
      }
      this.changed();
    });
  }

  protected routeOf({ method, url = "" }: IncomingMessage) {
    return `${method} ${decodeURIComponent(url.replace(/^\/api\/v10|\?.*/g, ""))}`;
  }

  protected refusal(rule: string) {
    return discordError(400, 50035, `Invalid Form Body: ${rule}`);
  }

  protected answer(call: Call, { headers }: IncomingMessage): Answer {
    const { route, body } = call;
    const [, kind, id = "", third = "", last = ""] = route.split("/");
    if (kind === "attachments") return { status: 200, bytes: this.files.get(id) };
    if (kind === "interactions") return this.callback(this.exchanges.get(third), call);
    if (kind === "webhooks") return this.webhook(this.exchanges.get(third), call);

    if (headers.authorization !== `Bot ${this.token}`) return discordError(401, 0, "401: Unauthorized");
    if (this.secondsOverRate("all", 50)) {
      return {
        status: 429,
        json: { retry_after: 1, global: true },
        headers: { "retry-after": "1", "x-ratelimit-global": "true" },
      };
    }
    if (route === "GET /gateway/bot") {
      const session_start_limit = { total: 1000, remaining: this.loginsLeft, reset_after: 1000, max_concurrency: 1 };
      return ok({ url: this.root.replace("http", "ws"), shards: 1, session_start_limit });
    }
    if (route === `PUT /applications/${APPLICATION_ID}/commands`) {
      checkCommands(body);
      this.commands = body;
      return ok(body);
    }
    if (route === "GET /users/@me") return ok({ id: APPLICATION_ID, username: "Ebbing" });
    if (route === "POST /users/@me/channels")
      return ok({ id: dmChannelOf(body.recipient_id), type: 1, last_message_id: null });
    if (kind === "guilds" && route.includes("/roles/")) return this.setRole(route);
    if (route === `GET /guilds/${id}/channels`) return ok(this.channels.filter(({ isHidden }) => !isHidden));
    if (route === `POST /guilds/${id}/roles`) return this.createRole(body);
    if (route === `GET /guilds/${id}/members/${APPLICATION_ID}`) return ok({ roles: ["6"], user: { id: last } });
    if (kind === "guilds" && third === "members") {
      const nick = this.members.get(`${id}:${last}`);
      const roles = this.admins.has(`${id}:${last}`) ? ["5"] : [];
      return nick
        ? ok({ nick, roles, user: { id: last, username: "someone" } })
        : discordError(404, 10007, "Unknown Member");
    }
    if (route === `GET /guilds/${id}`)
      return ok({
        id,
        owner_id: "1",
        roles: [{ id, name: "@everyone", permissions: "1024", position: 0 }, ...this.roles],
      });
    if (this.secondsOverRate(`channel ${id}`, 5, 5000))
      return { status: 429, json: { retry_after: 5 }, headers: { "retry-after": "5" } };
    if (route === `PATCH /channels/${id}/messages/${last}`) {
      const posted = this.messages.find(
        (message) => message.id === last && message.chatId === id && !message.isDeleted,
      );
      return posted ? ok({ id: this.edit(posted, call).id }) : discordError(404, 10008, "Unknown Message");
    }
    demand(route === `POST /channels/${id}/messages`, "no such route");
    if (this.closedDms.has(id)) return discordError(403, 50007, "Cannot send messages to this user");
    const message = (body.enforce_nonce && this.nonces.get(body.nonce)) || this.post(id, call);
    this.nonces.set(body.nonce, message);
    return ok({ id: message.id, channel_id: id });
  }

  /** A new role is the lowest, and has everyone's permissions unless it is given others. */
  private createRole({ name, permissions = "1024" }: Json): Answer {
    if (!(BigInt(this.roles[1].permissions) & (1n << 28n))) return discordError(403, 50013, "Missing Permissions");
    demand(name.length <= 100, "a role's name is too long");
    this.roles.push({ id: String(++this.lastId), name, permissions, position: 1 });
    return ok(this.roles.at(-1));
  }

  private setRole(route: string): Answer {
    const [method, , serverId, , userId, , roleId] = route.split("/");
    const [own, role] = ["6", roleId].map((wanted) => this.roles.find(({ id }) => id === wanted));
    if (!role) return discordError(404, 10011, "Unknown Role");
    demand(BigInt(own.permissions) & (1n << 28n) && role.position < own.position, "Missing Permissions");
    if (!this.members.has(`${serverId}:${userId}`)) return discordError(404, 10007, "Unknown Member");
    this.heldRoles[method === "PUT " ? "add" : "delete"](`${serverId}:${userId}:${roleId}`);
    return { status: 204 };
  }

  private post(
    chatId: string,
    { body, upload, sounds }: Omit<Call, "route">,
    isEphemeral = Boolean(body.flags & EPHEMERAL),
  ) {
    const message = {
      id: String(++this.lastId),
      chatId,
      ...readContent(body),
      edits: 0,
      isEphemeral,
      file: upload,
      sounds,
    };
    this.messages.push(message);
    return message;
  }

  private edit(message: Message | undefined, { body, upload, sounds }: Omit<Call, "route">) {
    demand(message, "there’s no message to edit");
    const file = upload ?? (body.attachments ? undefined : message.file);
    return Object.assign(message, readContent(body), { edits: message.edits + 1, file, sounds });
  }

  private callback(exchange: Exchange | undefined, { body: { type, data }, upload }: Call): Answer {
    if (!exchange || performance.now() - exchange.sentAt > 3000) return discordError(404, 10062, "Unknown interaction");
    if (exchange.callbackType) return discordError(400, 40060, "Interaction has already been acknowledged.");
    const { payload } = exchange;
    demand((type === 8) === (payload.type === 4), "autocomplete needs, and alone takes, type 8");
    if (type === 4) exchange.original = exchange.message = this.post(payload.channel.id, { body: data, upload });
    if (type === 5) exchange.isDeferredEphemeral = Boolean(data?.flags & EPHEMERAL);
    if (type === 6 || type === 7) {
      demand(payload.message, "only a component's interaction can update");
      exchange.original = this.messages.findLast(({ id }) => id === payload.message.id);
    }
    if (type === 7) exchange.message = this.edit(exchange.original, { body: data, upload });
    if (type === 8) {
      checkChoices(data.choices);
      exchange.choices = data.choices;
    }
    if (type === 9) {
      demand(payload.type !== 5, "a modal cannot answer a modal");
      checkModal(data);
      exchange.modal = data;
    }
    exchange.callbackType = type;
    exchange.acknowledgedAt = performance.now();
    return { status: 204 };
  }

  private webhook(exchange: Exchange | undefined, call: Call): Answer {
    if (!exchange?.callbackType) return discordError(404, 10015, "Unknown Webhook");
    const chatId = exchange.payload.channel.id;
    // Straight after a deferral, even a follow-up fills it in, and takes the deferral's privacy.
    if (!exchange.original)
      exchange.original = exchange.message = this.post(chatId, call, exchange.isDeferredEphemeral);
    else
      exchange.message = call.route.startsWith("PATCH") ? this.edit(exchange.original, call) : this.post(chatId, call);
    return ok({ id: exchange.message.id, channel_id: chatId });
  }
}
