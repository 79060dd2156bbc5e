/**
 * Each suite names its parts as "file#function". A part gives rows, and runs in its own process:
 * - `withPeers`: on the load's core and cut off from the network, given the run's options;
 * - `underLoad`: on the load's core, given the run's options;
 * - `plain`: as it is.
 *
 * A `long` suite runs only when it is named, or under `all`.
 */
export const SUITES = {
  "send": {
    title: "Blocking sends",
    withPeers: ["throughput#benchSend"],
    underLoad: ["throughput#benchSendOnPostgres"],
  },
  "v1": { title: "/v1, one line", withPeers: ["fronts#benchOneLine"] },
  "v1-turn": { title: "A 160 KB turn with 20 tools", withPeers: ["fronts#benchAgentTurn"] },
  "slow-provider": {
    title: "CPU a request when the provider takes 300 ms",
    withPeers: ["real_pace#benchSlowProvider"],
  },
  "chunks": { title: "CPU a chunk at 50 tokens/s", withPeers: ["real_pace#benchChunks"] },
  "streams": { title: "Streams of 100 chunks", withPeers: ["throughput#benchStreams"] },
  "latency": { title: "Latency at 500 requests/s", withPeers: ["latency#benchLatency"] },
  "open-streams": {
    title: "3,000 open streams at 2 tokens/s",
    underLoad: ["open_streams#benchOpenStreams"],
  },
  "start": { title: "Start-up", underLoad: ["start#benchStart"], plain: ["cli#benchCli"] },
  "scaling": {
    title: "Ten times the size",
    underLoad: ["scaling#benchScaling"],
    plain: ["streaming#benchStreaming"],
  },
  "rest": { title: "Lists, reports and subscribing", underLoad: ["rest#benchRest"] },
  "choosing": { title: "Choosing a model", plain: ["routing#benchChoosing"] },
  "accounting": { title: "Accounting", plain: ["accounting#benchAccounting"] },
  "sdk": { title: "The SDK's stream reader", plain: ["sdk#benchSdk"] },
  "prompts": {
    title: "Blocking sends with a 20 KB prompt",
    withPeers: ["throughput#benchLongPrompts"],
    long: true,
  },
  "late-turns": {
    title: "Turn 30, stored and sent whole",
    underLoad: ["loops#benchLateTurns"],
    long: true,
  },
  "bursts": {
    title: "Streams whose 100 events arrive as one chunk",
    withPeers: ["throughput#benchBursts"],
    long: true,
  },
  "faults": {
    title: "Routing around faults",
    plain: ["routing#benchFaults", "routing#benchHedging", "routing#benchCheapest"],
    long: true,
  },
  "caching": { title: "Prompt caching", plain: ["caching#benchCaching"], long: true },
  "fairness": {
    title: "One key takes all the memory it can",
    underLoad: ["fairness#benchFairness"],
    long: true,
  },
  "soak": { title: "Soak at half load", underLoad: ["soak#benchSoak"], long: true },
  "crash": { title: "Killed under load", plain: ["crash#benchCrash"], long: true },
};
