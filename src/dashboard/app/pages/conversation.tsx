import type { VNode } from "preact";
import type { Schemas } from "../client.ts";
import { Card, Notice } from "../components/layout.tsx";
import { Message } from "../components/message.tsx";
import { findOpenCalls, findReasoning, isRunning } from "../task_facts.ts";

type Task = Schemas["OmniTask"];

/** What a task was sent, with the calls and results of a tool loop in their places. */
export function Prompt({ task: { input: { messages } } }: { task: Task }): VNode {
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  const toolNames = new Map(calls.map((call) => [call.id, call.function.name]));
  return (
    <Card title={messages.length > 1 ? "Conversation" : "Prompt"}>
      {messages.map(({ role, content, tool_calls = [], tool_call_id: callId }, index) =>
        callId === undefined
          ? (
            <div key={index} class="tight">
              {messages.length > 1 && <small>{role}</small>}
              {content && <Message text={content} />}
              {tool_calls.map((call) => <ToolCall key={call.id} call={call} />)}
            </div>
          )
          : (
            <ToolStep key={index} kind="Result of" name={toolNames.get(callId)} id={callId}>
              {content}
            </ToolStep>
          )
      )}
    </Card>
  );
}

export function Answer({ task }: { task: Task }): VNode {
  const { state, artifacts } = task;
  const running = isRunning(task);
  const calls = findOpenCalls(task);
  const reasoning = findReasoning(task);
  const partial = state !== "completed" && artifacts.some(({ type }) => type !== "error");
  let about = partial && (running ? "More is to come." : "The task ended before the answer did.");
  if (running && calls.length > 0) about = "It waits for the caller to run these tools.";
  return (
    <Card title={partial ? "Partial answer" : "Answer"} about={about}>
      {reasoning && (
        <details>
          <summary>Reasoning</summary>
          <Message text={reasoning} markdown />
        </details>
      )}
      {artifacts.map(({ type, content }, index) =>
        type === "error"
          ? <Notice key={index} tone="bad">{content}</Notice>
          : content && <Message key={index} text={content} markdown={type === "text"} />
      )}
      {calls.map((call) => <ToolCall key={call.id} call={call} />)}
      {artifacts.length + calls.length === 0 && (
        <p class="muted">{running ? "None yet." : "None."}</p>
      )}
    </Card>
  );
}

function ToolCall({ call }: { call: Schemas["ChatToolCall"] }): VNode {
  const { name, arguments: text } = call.function;
  return <ToolStep kind="Call to" name={name} id={call.id}>{text}</ToolStep>;
}

interface ToolStepProps {
  kind: "Call to" | "Result of";
  name: string | undefined;
  id: string;
  children: string;
}

function ToolStep({ kind, name = "a tool", id, children }: ToolStepProps): VNode {
  return (
    <div class="step tight" role="group" aria-label={`${kind} ${name}`}>
      <small class="name">
        {kind} <strong>{name}</strong> · {id}
      </small>
      <div class="id">
        <Message text={children} />
      </div>
    </div>
  );
}
