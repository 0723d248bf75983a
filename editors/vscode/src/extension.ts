import { ExtensionContext, languages, TextDocument, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SPACK_FILES = [
  "**/package.py",
  "**/spack.lock",
  "**/{spack,repo,spack-repo-index}.yaml",
  "**/{bootstrap,cdash,ci,compilers,concretizer,config,definitions,develop,env_vars}.yaml",
  "**/{include,mirrors,modules,packages,repos,toolchains,upstreams,view}.yaml",
].map((pattern) => ({ scheme: "file", pattern }));

/** A line that few other tools' files have. */
const SPACK_LINE = /^\s*(from spack|(spack|packages|concretizer|compilers|upstreams|repo_index):)/m;

let client: LanguageClient | undefined;

/** The server starts only for such a file, so that other Python projects never hear of it. */
async function startFor(document: TextDocument): Promise<void> {
  const isSpacks = SPACK_LINE.test(document.getText());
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
