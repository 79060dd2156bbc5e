/**
 * An OpenAI-style provider that keeps its own bill. The answer has `tokens` tokens unless the cap
 * or the model's limit cuts it. A stream is written at once and billed as it is written. An
 * unstreamed answer is billed whole on arrival, whether or not anyone waits for it. With the fact
 * `writesOn` so is a stream, as at a provider that takes no notice of a closed connection.
 *
 * | field of a behaviour | meaning                                                             |
 * | -------------------- | ------------------------------------------------------------------- |
 * | tokens               | the length of the answer, if nothing cuts it                        |
 * | thoughts             | hidden reasoning, billed first; `outsideCap` keeps it from the cap  |
 * | gate                 | a promise, or a function that gives one; nothing is sent before it  |
 * | pace                 | a function that is awaited before each hundred tokens of a stream   |
 * | refuse               | a function of the cap and the call that may give an error behaviour |
 * | lastWord             | an answer that nothing cuts ends in the word "last"                 |
 * | stallAfter           | the tokens after which a stream goes silent, though all are billed  |
 * | breakAfter           | the tokens after which the socket is destroyed                      |
 * | proxyStatus          | the error that is sent after the gate, though the answer is billed  |
 * | failAfter            | the tokens after which a stream ends with an error event            |
 */
import { frame } from "../../src/demo/wire.ts";
import { startProvider } from "../support/provider.ts";

const TOKENS_PER_WRITE = 100;

export const NEVER = new Promise(() => {});
export const words = (count) => "word ".repeat(count);
export const capOf = ({ body }) => body.max_tokens ?? body.max_completion_tokens;

export async function startBilling({ writesOn = false, ...facts } = {}, behaviour = {}) {
  const model = {
    contextWindow: 400_000,
    maxOutputTokens: 64_000,
    price: { input: 3, output: 15 },
    ...facts,
  };
  let picodollars = 0;
  const charge = (tokens, usdPerMillion) => picodollars += Math.round(tokens * usdPerMillion * 1e6);

  async function answer(call) {
    const how = typeof behaviour === "function" ? behaviour(call) : behaviour;
    const { tokens = 5, thoughts = 0, outsideCap, gate, pace, refuse, lastWord } = how;
    const { stallAfter = Infinity, breakAfter = Infinity, failAfter = Infinity } = how;
    const refusal = refuse?.(capOf(call), call);
    if (refusal) return refusal;
    const cap = Math.min(capOf(call) ?? Infinity, model.maxOutputTokens);
    const reasoning = outsideCap ? thoughts : Math.min(thoughts, cap);
    const shown = Math.min(tokens, outsideCap ? cap : cap - reasoning);
    const input = Math.ceil(JSON.stringify(call.body.messages).length / 4);
    const usage = {
      prompt_tokens: input,
      completion_tokens: shown + reasoning,
      completion_tokens_details: { reasoning_tokens: reasoning },
    };
    const finish_reason = shown < tokens ? "length" : "stop";
    const write = (count, isEnd) =>
      lastWord && isEnd && shown === tokens ? words(count - 1) + "last " : words(count);
    charge(input, model.price.input);
    const prepaid = writesOn || !call.stream;
    const chargeAsWritten = (count) => prepaid || charge(count, model.price.output);
    charge(reasoning + (prepaid ? Math.min(shown, failAfter) : 0), model.price.output);
    await Promise.race([typeof gate === "function" ? gate() : gate, call.ended]);
    if (how.proxyStatus) return { status: how.proxyStatus };
    if (!call.stream) {
      if (breakAfter < shown) return { drop: "headers" };
      return {
        body: { choices: [{ message: { content: write(shown, true) }, finish_reason }], usage },
      };
    }
    async function* stream() {
      for (let written = 0; written < shown && !call.closed; written += TOKENS_PER_WRITE) {
        await pace?.();
        if (written >= breakAfter) return;
        if (written >= failAfter) return yield frame({ error: { message: "Overloaded" } });
        const count = Math.min(TOKENS_PER_WRITE, shown - written);
        chargeAsWritten(count);
        yield frame({ choices: [{ delta: { content: write(count, written + count === shown) } }] });
        if (written + count >= stallAfter) {
          chargeAsWritten(shown - written - count);
          return await call.ended;
        }
      }
      yield frame({ choices: [{ delta: {}, finish_reason }], usage }) + "data: [DONE]\n\n";
    }
    return { raw: stream(), drop: breakAfter < shown };
  }

  const provider = await startProvider();
  provider.set(answer);
  return {
    ...provider,
    entry: () => ({ ...provider.entry(model), ...!writesOn && { stopsOnDisconnect: true } }),
    set: (next) => void (behaviour = next),
    /** In USD. */
    bill: () => picodollars / 1e12,
  };
}
