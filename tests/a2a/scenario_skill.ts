import { z } from "zod";
import { AgentError, defineSkill, textPart } from "../../src/mod.ts";

const file = { filename: "output.txt", mediaType: "text/plain" };

/** By the start of `messageId`. The longer of two alike comes first. */
const OUTPUTS = Object.entries({
  "tck-complete-task": textPart("Done"),
  "tck-artifact-text": textPart("Generated text content"),
  "tck-artifact-file-url": {
    kind: "url",
    url: "https://files.example.invalid/output.txt",
    ...file,
  },
  "tck-artifact-file": { kind: "bytes", base64: btoa("Generated file content"), ...file },
  "tck-artifact-data": { kind: "data", data: { key: "value", count: 42 } },
});

/**
 * The agent that the conformance kit (a2aproject/a2a-tck) expects, made with the public skill API.
 * The kit for 1.0 names a scenario in `messageId`. For any other id the task does `otherwise`.
 */
export function scenarioSkill(otherwise = () => ({ metadata: {} })) {
  return defineSkill({
    id: "scenario",
    name: "Scenario",
    description: "Plays the scenario that a message's id names.",
    tags: ["test"],
    examples: ["Any text"],
    input: z.object({}),
    output: z.object({}),
    check({ message }) {
      if (message.parts.some(({ mediaType }) => mediaType?.includes("unsupported"))) {
        throw new AgentError("unsupported-content", "This skill cannot read that media type");
      }
    },
    reply: ({ message }) =>
      message.messageId?.startsWith("tck-message-response") ? "Direct message response" : undefined,
    run({ message: { messageId = "" } }, context) {
      if (messageId.startsWith("tck-input-required")) return { inputRequired: "What next?" };
      const [, part] = OUTPUTS.find(([prefix]) => messageId.startsWith(prefix)) ?? [];
      return part ? { artifacts: [{ parts: [part] }], metadata: {} } : otherwise(context);
    },
  });
}
