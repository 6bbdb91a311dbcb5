// Starts `code9 lsp` at the first record, or Markdown document with a c9n fence, that is opened.

const { homedir } = require("node:os");
const { TextDocumentSaveReason, WorkspaceEdit, commands, window, workspace } = require("vscode");
const { DocumentFormattingRequest, LanguageClient } = require("vscode-languageclient/node");

// Not `git:` and its like: the old side of a diff would bring back errors that have been corrected.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
const selectorOf = (...languages) => languages.flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));

/** Once a start has been tried: a promise of the client, or of nothing if it failed. */
let started;

function hasFence(document) {
  return document.languageId === "markdown" && /(```|~~~).{0,20}c9n/i.test(document.getText());
}

function startFor(document) {
  if (!started && SCHEMES.includes(document.uri.scheme) && (document.languageId === "c9n" || hasFence(document))) {
    started = start();
  }
}

async function start() {
  const command = workspace.getConfiguration("code9").get("path").replace(/^~(?=[\\/])/, homedir) || "code9";
  // Not in the workspace, where a relative path would run a program of a folder that may not be trusted.
  const server = { command, args: ["lsp"], options: { cwd: homedir() } };
  const client = new LanguageClient("code9", "Code 9 Attack", server, { documentSelector: selectorOf("c9n", "markdown") });
  // VS Code runs one formatter for a language, and none if it must choose. Markdown's is left to others.
  const formatting = client.getFeature(DocumentFormattingRequest.method);
  const initialize = formatting.initialize.bind(formatting);
  formatting.initialize = (capabilities) => initialize(capabilities, selectorOf("c9n"));
  try {
    await client.start();
    return client;
  } catch {
    const message = `"${command} lsp" could not be started. Install code9, or say where it is in the setting code9.path.`;
    window.showErrorMessage(message, "Open the setting").then((answer) => {
      if (answer) commands.executeCommand("workbench.action.openSettings", "code9.path");
    });
  }
}

async function stop() {
  const stopping = started;
  started = undefined;
  await (await stopping)?.dispose();
}

async function restart() {
  await stop().catch(() => {}); // A server that has died can't be stopped.
  workspace.textDocuments.forEach(startFor);
}

async function fenceEdits(document) {
  const client = hasFence(document) && (await started);
  if (!client) return [];
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const options = { tabSize: 2, insertSpaces: true };
  const edits = await client.sendRequest(DocumentFormattingRequest.type, { textDocument, options });
  return client.protocol2CodeConverter.asTextEdits(edits ?? []);
}

async function formatFences({ document }) {
  const edit = new WorkspaceEdit();
  edit.set(document.uri, await fenceEdits(document));
  await workspace.applyEdit(edit);
}

function formatFencesOnSave({ document, reason, waitUntil }) {
  const isWanted = workspace.getConfiguration("editor", document).get("formatOnSave");
  if (isWanted && reason !== TextDocumentSaveReason.AfterDelay) waitUntil(fenceEdits(document));
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidChangeTextDocument(({ document }) => startFor(document)),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("code9.path") && restart()),
    workspace.onWillSaveTextDocument(formatFencesOnSave),
    commands.registerCommand("code9.formatFences", () => window.activeTextEditor && formatFences(window.activeTextEditor)),
  );
  workspace.textDocuments.forEach(startFor);
};

exports.deactivate = stop;
