// The server's CPU time when the provider is as slow as a real one, so that little can be batched.
import { CHAT, ONE_LINE } from "./fronts.ts";
import { chatTurn, messagesTurn, omnirouteTurn, variedCall } from "./harness/agent_turn.ts";
import { TOKENS } from "./harness/answer.ts";
import { chatCall, PROMPT, v1Call } from "./harness/calls.ts";
import { atRate, connect, failures, interleave } from "./harness/load.ts";
import { cpuMicros } from "./harness/processes.ts";
import { atMost, figure } from "./harness/report.ts";
import { inEachDialect, OFFICIAL, OFFICIAL_SQL, PORTKEY, Stage } from "./harness/stage.ts";

const ANSWER_MS = 300;
const LINES_PER_SECOND = 400;
const TURNS_PER_SECOND = 80;
const TOKENS_PER_SECOND = 50;
/** Makes a stream five seconds long, so that opening it is a small part of its cost. */
const PADDING_TOKENS = 150;
const CHUNKS = PADDING_TOKENS + TOKENS.length;

/** Starts `count` calls on schedule, each on a connection of its own if need be. */
async function measureCpu(entry, { perSecond, count }, connections) {
  await using client = connect(entry, count / perSecond + 30, connections);
  const began = performance.now();
  const before = cpuMicros(entry.server.pid);
  await atRate({ perSecond, count }, () => client.send());
  const cpuEach = (cpuMicros(entry.server.pid) - before) / count;
  const { failed, pieces } = client.tally;
  return { cpuEach, failed, pieces, seconds: (performance.now() - began) / 1_000 };
}

export async function benchSlowProvider(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const peers = await stage.peers({}, [OFFICIAL, OFFICIAL_SQL, PORTKEY]);
  const send = {
    ...v1Call(),
    body: () => v1Call({ prompt: `${crypto.randomUUID()} ${PROMPT}` }).body(),
  };
  const line = (name, server, call) => (
    { name: `one line: ${name}`, server, call, perSecond: LINES_PER_SECOND }
  );
  const turn = (name, server, path, request) => ({
    name: `160 KB: ${name}`,
    server,
    call: variedCall(path, request),
    perSecond: TURNS_PER_SECOND,
  });
  const chat = variedCall(CHAT, ONE_LINE);
  const portkey = peers.filter(({ name }) => name === PORTKEY);
  const entries = [
    line("A2A 1.0", server, send),
    line("Chat Completions", server, chat),
    ...peers.map(({ name, server }) => line(name, server, name === PORTKEY ? chat : send)),
    turn("Chat Completions", server, CHAT, chatTurn("auto")),
    turn("Messages, translated", server, "/v1/messages", messagesTurn("auto")),
    turn("A2A", server, "/a2a", omnirouteTurn("auto")),
    ...portkey.map(({ name, server }) => turn(name, server, CHAT, chatTurn("m0"))),
  ];
  const whenWarm = () => stage.setPace({ answerMs: ANSWER_MS });
  const results = await interleave(entries, { ...options, whenWarm }, (entry) => {
    const { perSecond } = entry;
    return measureCpu(entry, { perSecond, count: perSecond * options.seconds }, perSecond / 2);
  });
  return [
    ...results.map((result) => ({
      measure: result.name,
      value: `${figure(result.cpuEach, " µs")} at ${result.perSecond}/s${failures(result)}`,
    })),
    ...stage.skipped,
  ];
}

export async function benchChunks(options) {
  await using stage = await Stage.open(options);
  const server = await stage.ours();
  const stream = { stream: true };
  const ours = [
    inEachDialect(server, stream).at(-1),
    { name: "Chat Completions", server, call: chatCall(stream) },
  ];
  const entries = [...ours, ...await stage.peers(stream, [PORTKEY])];
  const pace = { padding: PADDING_TOKENS, paced: CHUNKS, pauseMs: 1_000 / TOKENS_PER_SECOND };
  const whenWarm = () => stage.setPace(pace);
  const rows = [];
  // 50,000 chunks a second can fill either core, and chunks that wait then travel together.
  for (const streams of [200, 1_000]) {
    const warmUp = rows.length === 0 ? options.warmUp : 0;
    const results = await interleave(
      entries,
      { rounds: 1, warmUp, whenWarm },
      (entry) => measureCpu(entry, { perSecond: 1_000, count: streams }, streams),
    );
    const peer = results.find(({ name }) => name === PORTKEY);
    for (const result of results) {
      const { name, cpuEach, seconds, pieces } = result;
      const measure = `${figure(streams)} streams: ${name}`;
      const value = `${figure(cpuEach / CHUNKS, " µs")} a chunk, ` +
        `${figure(streams * CHUNKS / seconds, " chunks/s")}, ` +
        `${figure(streams * CHUNKS / pieces)} to a write${failures(result)}`;
      rows.push({ measure, value });
      if (peer && result !== peer) {
        rows.push(atMost(`${measure} against ${PORTKEY}`, cpuEach / peer.cpuEach, 0.5, "×"));
      }
    }
  }
  return [...rows, ...stage.skipped];
}
