import { ExtensionContext, languages, TextDocument, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SPACK_FILES = [
  { scheme: "file", pattern: "**/package.py" },
  {
    scheme: "file",
    pattern: "**/{spack,packages,concretizer,config,compilers,modules,toolchains,include}.yaml",
  },
  { scheme: "file", pattern: "**/{mirrors,repo,repos,upstreams}.yaml" },
];

let client: LanguageClient | undefined;

/** The server starts only for such a file, so that other Python projects never hear of it. */
async function startFor(document: TextDocument): Promise<void> {
  const isSpacks = /^\s*(from spack|spack:|packages:)/m.test(document.getText());
  if (client || !isSpacks || languages.match(SPACK_FILES, document) === 0) return;
  const settings = workspace.getConfiguration("spacklint");
  const server = {
    command: settings.get<string>("path", "spacklint"),
    args: ["server", ...settings.get<string[]>("arguments", [])],
  };
  client = new LanguageClient("spacklint", server, { documentSelector: SPACK_FILES });
  await client.start();
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidSaveTextDocument(startFor),
  );
  await Promise.all(workspace.textDocuments.map(startFor));
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
