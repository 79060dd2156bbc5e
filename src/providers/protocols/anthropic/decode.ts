import { isObject } from "../../../core/mod.ts";
import type { Usage } from "../../types.ts";
import { asCount, nonEmpty } from "../../wire_values.ts";
import { type Decoder, defineFinishes, type Emit, emitText, readArguments } from "../adapter.ts";

interface WireUsage {
  input_tokens?: unknown;
  cache_read_input_tokens?: unknown;
  cache_creation_input_tokens?: unknown;
  cache_creation?: { ephemeral_1h_input_tokens?: unknown };
  output_tokens?: unknown;
  output_tokens_details?: { thinking_tokens?: unknown };
  /** OpenRouter. */
  cost?: unknown;
  is_byok?: unknown;
}

/** A content block, or a delta to one. */
interface Block {
  type?: unknown;
  text?: unknown;
  thinking?: unknown;
  signature?: unknown;
  data?: unknown;
  id?: unknown;
  name?: unknown;
  input?: unknown;
  partial_json?: unknown;
}

interface Payload {
  type?: unknown;
  index?: unknown;
  model?: unknown;
  content?: Block[];
  stop_reason?: unknown;
  usage?: WireUsage;
  message?: { model?: unknown; usage?: WireUsage };
  content_block?: Block;
  delta?: Block & { stop_reason?: unknown };
}

const emitFinish = defineFinishes({
  "stop": ["end_turn", "stop_sequence", "stop"],
  "length": ["max_tokens", "model_context_window_exceeded"],
  "tool-calls": ["tool_use"],
  "filter": ["refusal", "sensitive", "content_filter"],
  "unusable": ["schema_enforcement_failed", "pause_turn", "compaction"],
});

/** Anthropic holds a long argument back until it is whole, and only pings meanwhile. */
const MOST_PINGS_IN_CALL = 60;

export function createDecoder(emit: Emit): Decoder {
  const toolBlocks = new Set<unknown>();
  let input: Partial<Usage> | undefined;
  let signature = "";
  let finished = false;
  let pingsLeft = 0;

  /** Later events repeat the input counts or leave them null or 0; those that are given win. */
  function readInput(wire: WireUsage | undefined): void {
    const given = wire?.input_tokens || wire?.cache_read_input_tokens ||
      wire?.cache_creation_input_tokens;
    const uncached = asCount(wire?.input_tokens) ?? input?.input;
    if ((!given && input) || uncached === undefined) return;
    const cacheWriteHour = asCount(wire?.cache_creation?.ephemeral_1h_input_tokens);
    input = {
      input: uncached,
      cacheRead: asCount(wire?.cache_read_input_tokens) ?? input?.cacheRead ?? 0,
      cacheWrite: asCount(wire?.cache_creation_input_tokens) ?? input?.cacheWrite ?? 0,
      ...cacheWriteHour && { cacheWriteHour },
    };
    emit({ type: "usage", usage: input });
  }

  function readEnding(reason: unknown, wire: WireUsage | undefined): void {
    closeBlock();
    finished ||= Boolean(reason);
    emitFinish(reason, emit);
    readInput(wire);
    const output = asCount(wire?.output_tokens);
    if (output === undefined) return;
    const reasoning = asCount(wire?.output_tokens_details?.thinking_tokens) ?? 0;
    const costUsd = typeof wire?.cost === "number" && !wire.is_byok ? wire.cost : undefined;
    emit({ type: "usage", usage: { output, reasoning }, costUsd });
  }

  function readDelta(delta: Block, key: unknown): void {
    emitText("reasoning", delta.thinking, emit);
    emitText("text", delta.text, emit);
    signature += nonEmpty(delta.signature) ?? "";
    if (delta.partial_json === undefined) return;
    const piece = readArguments(delta.partial_json);
    emit(
      toolBlocks.has(key) ? { type: "tool-input", key, delta: piece } : { type: "other-output" },
    );
  }

  function openBlock(block: Block, key: unknown): void {
    closeBlock();
    if (block.type === "tool_use") {
      toolBlocks.add(key);
      pingsLeft = MOST_PINGS_IN_CALL;
      // A stream opens the block with an empty object, and then spells the input out.
      const empty = isObject(block.input) && Object.keys(block.input).length === 0;
      const delta = empty ? undefined : readArguments(block.input);
      emit({ type: "tool-input", key, id: nonEmpty(block.id), name: nonEmpty(block.name), delta });
    } else if (block.type === "redacted_thinking") {
      emit({ type: "signature", signs: "reasoning", data: { redacted: block.data } });
    } else if (block.text === undefined && block.thinking === undefined) {
      emit({ type: "other-output" });
    } else readDelta(block, key);
  }

  function closeBlock(): void {
    if (signature !== "") emit({ type: "signature", signs: "reasoning", data: { signature } });
    signature = "";
    pingsLeft = 0;
  }

  return (payload: Payload) => {
    switch (payload.type) {
      case "message_start":
        emit({ type: "metadata", model: nonEmpty(payload.message?.model) });
        // Its output count is only a placeholder.
        return readInput(payload.message?.usage);
      case "content_block_start":
        return openBlock(payload.content_block ?? {}, payload.index);
      case "content_block_delta":
        return readDelta(payload.delta ?? {}, payload.index);
      case "content_block_stop":
        return closeBlock();
      case "ping":
        return pingsLeft-- > 0 ? emit({ type: "activity" }) : undefined;
      case "message_delta":
        return readEnding(payload.delta?.stop_reason, payload.usage);
      case "message_stop":
        if (!finished) emitFinish("end_turn", emit);
        return emit({ type: "end" });
    }
    if (!Array.isArray(payload.content)) return;
    emit({ type: "metadata", model: nonEmpty(payload.model) });
    // A call that the cap cut comes with as much of its input as parsed, which looks whole.
    const cutAt = payload.stop_reason === "max_tokens" ? payload.content.length - 1 : -1;
    payload.content.forEach((block, at) =>
      openBlock(at === cutAt ? { ...block, input: {} } : block, at)
    );
    readEnding(payload.stop_reason, payload.usage);
  };
}
