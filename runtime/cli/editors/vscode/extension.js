const { once } = require("node:events");
const spawn = require("cross-spawn");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/**
 * On Windows the command is mom.cmd, which only cmd.exe can run. cross-spawn finds it, and quotes its path.
 * @returns {Promise<import("node:child_process").ChildProcess>}
 */
async function startServer() {
  const server = spawn(vscode.workspace.getConfiguration("mom").get("path", "mom"), ["lsp"]);
  await once(server, "spawn");
  return server;
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = (context) => {
  // An open script may import a file that another program changes.
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.mom");
  context.subscriptions.push(fileEvents);
  const options = { documentSelector: [{ language: "mom" }], synchronize: { fileEvents } };
  client = new LanguageClient("mom", "Mom", startServer, options);
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
