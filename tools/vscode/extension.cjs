// Starts `code9 lsp` at the first record, or Markdown document with a c9n fence, that is opened.

const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function startFor(document) {
  const hasFence = document.languageId === "markdown" && /(```|~~~)\s*c9n/i.test(document.getText());
  if (client || !(document.languageId === "c9n" || hasFence)) return;
  const server = { command: workspace.getConfiguration("code9").get("path"), args: ["lsp"] };
  client = new LanguageClient("code9", "Code 9 Attack", server, { documentSelector: ["c9n", "markdown"] });
  client.start().catch(() => {
    window.showErrorMessage(`"${server.command} lsp" could not be started. Install code9, or say where it is in the setting code9.path.`);
  });
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(workspace.onDidOpenTextDocument(startFor), workspace.onDidSaveTextDocument(startFor));
  workspace.textDocuments.forEach(startFor);
};

exports.deactivate = () => client?.stop();
