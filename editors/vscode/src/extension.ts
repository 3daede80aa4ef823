// Starts `riposte lsp`. All that the editor shows comes from there.

import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = workspace.getConfiguration("riposte").get<string>("path", "riposte");
  const documentSelector = [{ scheme: "file", language: "yaml" }];
  client = new LanguageClient("riposte", "Riposte", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    client = undefined;
    void window.showErrorMessage(`Riposte could not run "${command}". Install it, or set riposte.path to it.`);
  }
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
