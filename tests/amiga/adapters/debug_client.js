// A session with @vscode/debugadapter-testsupport: node debug_client.js PYTHON RING.S
const assert = require("assert");
const { spawn } = require("child_process");
const { readFileSync } = require("fs");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const [python, path] = process.argv.slice(2);
const lineOf = (text) => readFileSync(path, "utf8").split("\n").findIndex((line) => line.includes(text)) + 1;

async function session(client) {
  const stopping = async (request, reason, text) =>
    (await Promise.all([client.assertStoppedLocation(reason, { path, line: lineOf(text) }), request()]))[0].body;

  await client.hitBreakpoint({ program: path }, { path, line: lineOf("bsr\tdraw") });
  const { stackFrames } = await stopping(() => client.stepInRequest({ threadId: 1 }), "step", "draw:");
  assert.deepEqual(stackFrames.slice(0, 2).map((frame) => frame.name), ["draw", "main_loop"]);
  await stopping(() => client.nextRequest({ threadId: 1 }), "step", "#15,d1");

  const { scopes } = (await client.scopesRequest({ frameId: stackFrames[0].id })).body;
  const { variables } = (await client.variablesRequest(scopes[0])).body;
  assert.match(variables.find((variable) => variable.name === "d0").value, /0064 ;/);
  await stopping(() => client.stepBackRequest({ threadId: 1 }), "step", "draw:");

  await client.setBreakpointsRequest({ source: { path }, breakpoints: [{ line: lineOf("$c807"), condition: "vpos < 100" }] });
  await stopping(() => client.continueRequest({ threadId: 1 }), "breakpoint", "$c807");
  await stopping(() => client.nextRequest({ threadId: 2 }), "step", "; sea");
  await stopping(() => client.reverseContinueRequest({ threadId: 2 }), "breakpoint", "$c807");
  assert.match((await client.evaluateRequest({ expression: "copper", context: "repl" })).body.result, /LATE/);

  await assert.rejects(client.send("noSuchRequest"));
  await client.disconnectRequest();
  console.log("passed");
}

const adapter = spawn(python, ["-m", "amiga", "dap"], { stdio: ["pipe", "pipe", "inherit"] });
const client = new DebugClient("", "", "amiga-ocs");
client.defaultTimeout = 100000;
client.connect(adapter.stdout, adapter.stdin);
session(client).then(
  () => adapter.on("exit", process.exit),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
