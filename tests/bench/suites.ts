/**
 * Each suite lists its parts as "file#function". A part takes the run's options and gives rows.
 * One in `peers` runs beside the peers, cut off from the network. A `long` suite runs only when it
 * is named, or under `all`.
 */
export const SUITES = {
  send: {
    title: "Blocking sends",
    peers: ["throughput#benchSend"],
    parts: ["throughput#benchSendOnPostgres"],
  },
  streams: {
    title: "Streams of 100 chunks, each written by itself",
    peers: ["throughput#benchStreams"],
  },
  bursts: {
    title: "Streams of 100 chunks that arrive together",
    peers: ["throughput#benchBursts"],
    long: true,
  },
};
