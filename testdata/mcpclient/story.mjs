// Drives `baton mcp` with the official TypeScript client, through a planner, an executor and a reviewer.
// It runs in a scratch git repository, with baton on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "story", version: "1" });
await client.connect(new StdioClientTransport({ command: "baton", args: ["mcp"], env: process.env }));

async function call(as, name, args, refusal) {
  const result = await client.callTool({ name, arguments: { as, ...args } });
  assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
  assert.equal(result.structuredContent.error?.code, refusal, result.content[0].text);
  assert.equal(result.isError ?? false, refusal !== undefined);
  return result.structuredContent;
}
const supervisor = (...args) => execFileSync("baton", [...args, "--as", "sam"], { encoding: "utf8" });

const { tools } = await client.listTools();
assert.ok(tools.every((tool) => tool.description.length < 2048 && tool.inputSchema.required.includes("as")));
assert.match((await client.getPrompt({ name: "take_over", arguments: { id: "H-1" } })).messages[0].content.text, /H-1/);

const { id, state } = await call("planner", "offer", {
  to: "executor",
  packet: {
    kind: "dispatch",
    task: "retries",
    title: "Stop double charges",
    goal: "A webhook delivered twice creates one charge",
    scope: ["webhook.txt"],
    out_of_scope: ["migrations/**"],
    artifacts: ["webhook.txt"],
    risks: ["Two deliveries can race between the lookup and the insert"],
    required_change: ["Look up the event id before creating the charge"],
    verification: ["`grep -q lookup webhook.txt`"],
    done_criteria: ["Replaying one event leaves one row in charges"],
  },
});
assert.equal(state, "offered");

assert.deepEqual((await call("executor", "inbox", {})).handoffs.map((handoff) => handoff.id), [id]);
const { brief } = await call("executor", "brief", { id });
const readBack = {
  id,
  revision: 1,
  goal: "Only one charge is created when the same webhook arrives twice",
  next_action: "Before creating the charge, look the event id up",
};
const refused = await call("executor", "accept", { ...readBack, artifacts: ["webhook.txt@0000000"] }, "readback_refused");
assert.equal(refused.owner, "planner");
assert.deepEqual(refused.readback.filter((point) => point.verdict === "mismatch").map((point) => point.point), ["artifacts", "risks"]);
const artifacts = brief.match(/webhook\.txt@[0-9a-f]+/).slice(0, 1);
assert.equal((await call("executor", "accept", { ...readBack, artifacts, risks: ["deliveries may race between lookup and insert"] })).owner, "executor");

await call("executor", "escalate", { id, why: "May I add a unique index?" });
await call("executor", "submit", { id, status: "success" }, "illegal_transition");
const waiting = call("executor", "inbox", { id, wait_seconds: 40 });
supervisor("resolve", id, "--why", "No: lock the row instead");
assert.equal((await waiting).escalation.resolution.why, "No: lock the row instead");

writeFileSync("webhook.txt", "lookup, then charge\n");
await call("executor", "record", { id, choice: "Lock the event's row", why: "it needs no migration", step: "add the lookup" });
const verification = async (as) => (await call(as, "check", { id, run_commands: true })).gates.find((gate) => gate.command).status;
assert.equal(await verification("executor"), "not_run");
supervisor("trust", "grep -q lookup webhook.txt");
assert.equal(await verification("executor"), "passed");
await call("executor", "submit", { id, status: "success", summary: "Retries reuse the first charge" });

const review = await call("executor", "offer", {
  to: "reviewer",
  packet: { kind: "continuation", task: "retries", current_state: "The lookup is in", next_action: "Review the row lock" },
});
assert.match((await call("reviewer", "brief", { id: review.id })).brief, /Lock the event.*s row/);
await call("reviewer", "accept", { ...readBack, id: review.id, next_action: "I will review how the row is locked" });
assert.equal((await call("reviewer", "check", { id, finish: true })).state, "done");
assert.match(supervisor("log", id), /mcp +executor +read back rev 1 and was refused/);

await client.close();
console.log("the story ran to its end");
