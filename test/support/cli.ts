import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onCleanup } from "./cleanup.js";

export const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

export interface Run {
  child: ChildProcess;
  output: { stdout: string; stderr: string };
  exited: Promise<{ code: number | null; stdout: string; stderr: string }>;
}

/** Starts the built program in `cwd`, with none of this process's own settings. */
export function launch(cwd: string, args: string[], env: Record<string, string> = {}, input = ""): Run {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd, env: { TZ: "UTC", ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  child.stdin.on("error", () => undefined).end(input);
  const exited = once(child, "close").then(([code]) => ({ code, ...output }));
  onCleanup(() => child.kill("SIGKILL") && exited);
  return { child, output, exited };
}

export function ebbing(cwd: string, args: string[], input = "", env: Record<string, string> = {}) {
  return launch(cwd, args, env, input).exited;
}
