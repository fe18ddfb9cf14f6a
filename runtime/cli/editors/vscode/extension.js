const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
exports.activate = () => {
  const command = vscode.workspace.getConfiguration("mom").get("path", "mom");
  const options = { documentSelector: [{ language: "mom" }] };
  client = new LanguageClient("mom", "Mom", { command, args: ["lsp"] }, options);
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
