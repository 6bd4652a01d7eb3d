// All the debugging is done by `amiga dap`. This starts it, and fills in what VS Code cannot guess.
const vscode = require("vscode");
const execFile = require("util").promisify(require("child_process").execFile);

// A name or a register, with any size or base register: ring_x, .loop, d0.w, Score(a6).
const EXPRESSION = /[\w.$]+(\((a[0-7]|sp)\))?/i;

exports.activate = (context) =>
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("amiga-ocs", {
      async createDebugAdapterDescriptor(session) {
        const folder = session.workspaceFolder?.uri;
        const command = vscode.workspace.getConfiguration("amiga-ocs", folder).get("command");
        const options = { cwd: folder?.fsPath };
        // VS Code says nothing when an adapter cannot be started.
        await execFile(command, ["--version"], options).catch(() => {
          throw new Error(`Cannot run "${command}". Install amiga-ocs, or give its path in the setting amiga-ocs.command.`);
        });
        return new vscode.DebugAdapterExecutable(command, ["dap"], options);
      },
    }),
    vscode.debug.registerDebugConfigurationProvider("amiga-ocs", {
      // F5 without a launch.json runs the open file. A remote machine has no screen for the window.
      resolveDebugConfiguration: (folder, given) =>
        given.request
          ? given
          : { type: "amiga-ocs", request: "launch", name: "Amiga", program: "${file}", window: !vscode.env.remoteName, ...given },
    }),
    vscode.languages.registerEvaluatableExpressionProvider("m68k", {
      provideEvaluatableExpression(document, position) {
        const range = document.getWordRangeAtPosition(position, EXPRESSION);
        return range && new vscode.EvaluatableExpression(range);
      },
    }),
  );
