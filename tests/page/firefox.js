// Drives Debian's Firefox through Marionette, its own WebDriver socket: nothing is downloaded.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** It takes any free port, and can look up no host. */
const preferences = {
  "marionette.port": 0,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

async function portOf(profile, firefox) {
  const file = path.join(profile, "MarionetteActivePort");
  for (let tries = 0; tries < 1200 && firefox.exitCode === null; tries++) {
    const port = fs.existsSync(file) && Number(fs.readFileSync(file, "utf8"));
    if (port) return port;
    await sleep(100);
  }
  throw new Error("Firefox did not start");
}

/** Each message is its length in bytes, a colon, and JSON. The first is a greeting. */
async function* messagesOn(socket) {
  let bytes = Buffer.alloc(0);
  for await (const more of socket) {
    bytes = Buffer.concat([bytes, more]);
    for (let colon; (colon = bytes.indexOf(":")) > 0;) {
      const end = colon + 1 + Number(bytes.subarray(0, colon));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}

/** A page in Firefox, until the test ends. */
export async function openInFirefox(t, address) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "playproof-firefox-"));
  fs.writeFileSync(path.join(profile, "user.js"), Object.entries(preferences)
    .map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
  const firefox = spawn(process.env.FIREFOX ?? "firefox-esr",
    ["--headless", "--marionette", "--no-remote", "--profile", profile],
    { stdio: "ignore", env: { ...process.env, HOME: profile } });
  const ended = once(firefox, "close");
  t.after(async () => {
    firefox.kill();
    await ended;
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  const socket = net.connect(await portOf(profile, firefox), "127.0.0.1");
  const messages = messagesOn(socket);
  await messages.next();

  async function command(name, parameters = {}) {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  }

  await command("NewSession");
  await command("SetTimeouts", { implicit: 60_000, script: 120_000 });
  await command("SetWindowRect", { width: 1366, height: 768 });
  await command("Navigate", { url: address });
  /** Waits for it. */
  const find = async (selector) =>
    Object.values(await command("FindElement", { using: "css selector", value: selector }))[0];
  return {
    find,
    click: async (selector) => command("ElementClick", { id: await find(selector) }),
    evaluate: (script, ...args) => command("ExecuteScript",
      { script: `return (${script})(...arguments)`, args, sandbox: null }),
    screenshot: async () => Buffer.from(await command("TakeScreenshot", { full: false }), "base64"),
  };
}
