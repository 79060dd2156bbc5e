import { z } from "zod";
import { positive } from "./fields.ts";

const MIB = 1024 * 1024;

const ConcurrencyLimit = z.strictObject({
  perCaller: positive(5_000, "For one credential, on one node."),
  overall: positive(10_000, "For all callers together, on one node."),
}).prefault({});

export const limitSections = {
  limits: z.strictObject({
    bodyBytes: positive(32 * MIB, "The size of one request body."),
    bodyBytesInFlight: positive(
      256 * MIB,
      "The size of all bodies, history and replies held in memory. One caller may hold half.",
    ),
    publicBodyBytes: positive(
      16 * 1024,
      "The size of a body sent with no credential, as to log in.",
    ),
    bodySeconds: positive(120, "How long one request body may take to arrive."),
    jsonDepth: positive(64, "How deeply a request's JSON may nest."),
    jsonValues: positive(250_000, "How many values a request's JSON may hold."),
    messages: positive(10_000, "Messages in one task."),
    parts: positive(1_000, "Parts in one message."),
    runningTasks: ConcurrencyLimit.describe("Tasks running at once."),
    openStreams: ConcurrencyLimit.describe("Streams open at once."),
    waitingTasks: z.strictObject({
      perCaller: positive(10_000, "How many, for one credential."),
      bytesPerCaller: positive(1024 * MIB, "Their size, for one credential."),
    }).prefault({}).describe(
      "Tasks that have waited for tool results beyond `tasks.ttlMinutes`. Past it, the oldest fail.",
    ),
    stalledStreamSeconds: positive(60, "How long a stream's reader may leave output unread."),
    webhooksPerTask: positive(10, "Webhooks on one task."),
    providerReplyBytes: positive(64 * MIB, "The size of one provider reply, framing included."),
    storedResponseBytes: z.strictObject({
      perCaller: positive(256 * MIB, "For one credential."),
      overall: positive(2048 * MIB, "For all callers together."),
    }).prefault({}).describe("What `/v1/responses` stores. Past it, the least used is deleted."),
    listPageBytes: positive(
      16 * MIB,
      "A page of tasks ends early at this size; it holds at least one.",
    ),
  }).prefault({}).describe("Past any of these, a request is refused with the limit's name."),
};
