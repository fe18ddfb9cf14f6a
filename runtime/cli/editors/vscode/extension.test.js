// Runs the extension with stand-ins for VS Code and its language client.
const assert = require("node:assert/strict");
const childProcess = require("node:child_process");
const { EventEmitter } = require("node:events");
const fs = require("node:fs");
const Module = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { text } = require("node:stream/consumers");
const { test } = require("node:test");

/**
 * Loads the extension anew, and activates it with a value for the setting mom.path.
 * @param {import("node:test").TestContext} t
 * @param {string} command
 */
async function activate(t, command) {
  const seen = { subscriptions: [], server: undefined, options: undefined };
  const standIns = {
    vscode: {
      workspace: {
        getConfiguration: () => ({ get: () => command }),
        createFileSystemWatcher: (pattern) => ({ pattern }),
      },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        constructor(id, name, startServer, options) {
          seen.options = options;
          this.start = async () => {
            seen.server = await startServer();
          };
        }
      },
    },
  };
  const real = Module.prototype.require;
  t.mock.method(Module.prototype, "require", function (name) {
    return standIns[name] ?? real.call(this, name);
  });
  // cross-spawn reads the platform when it is loaded.
  Object.keys(require.cache).forEach((file) => delete require.cache[file]);
  await require("./extension.js").activate(seen);
  return seen;
}

/**
 * Makes a launcher that prints its arguments, in a folder whose name means something to a shell.
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
function launcher(t, name) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "R&D (new) $HOME ^;"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, name);
  fs.writeFileSync(file, name.endsWith(".cmd") ? "@echo %*" : '#!/bin/sh\necho "$@"', { mode: 0o755 });
  return file;
}

const ownName = process.platform === "win32" ? "mom.cmd" : "mom";

test("starts the launcher by its path, and watches scripts", async (t) => {
  const { server, options, subscriptions } = await activate(t, launcher(t, ownName));
  assert.match(await text(server.stdout), /^"?lsp"?\s+$/);
  assert.equal(options.synchronize.fileEvents.pattern, "**/*.mom");
  assert.deepEqual(subscriptions, [options.synchronize.fileEvents]);
});

test("on Windows, gives cmd.exe the launcher's path in quotes", async (t) => {
  const file = launcher(t, "mom.cmd");
  const platform = process.platform;
  Object.defineProperty(process, "platform", { value: "win32" });
  t.after(() => Object.defineProperty(process, "platform", { value: platform }));
  const spawn = t.mock.method(childProcess, "spawn", () => {
    const child = new EventEmitter();
    setImmediate(() => child.emit("spawn"));
    return child;
  });
  await activate(t, file);
  const [shell, words, options] = spawn.mock.calls[0].arguments;
  assert.match(shell, /cmd\.exe$/i);
  assert.deepEqual(words.slice(-3), ["/s", "/c", `""${file}" "lsp""`]);
  assert.ok(options.windowsVerbatimArguments);
});

test("reports a launcher that is missing", { skip: process.platform === "win32" }, async (t) => {
  await assert.rejects(activate(t, `${launcher(t, ownName)}.missing`), { code: "ENOENT" });
});
