import { z } from "zod";

const MIB = 1024 * 1024;

function limit(value: number, description: string): z.ZodDefault<z.ZodInt> {
  return z.int().positive().default(value).describe(description);
}

const ConcurrencyLimit = z.strictObject({
  perCaller: limit(5_000, "For one credential, on one node."),
  overall: limit(10_000, "For all callers together, on one node."),
}).prefault({});

export const limitSections = {
  limits: z.strictObject({
    bodyBytes: limit(32 * MIB, "The size of one request body."),
    bodyBytesInFlight: limit(128 * MIB, "The size of all request bodies being worked on."),
    publicBodyBytes: limit(16 * 1024, "The size of a body sent with no credential, as to log in."),
    bodySeconds: limit(120, "How long one request body may take to arrive."),
    jsonDepth: limit(64, "How deeply a request's JSON may nest."),
    jsonValues: limit(250_000, "How many values a request's JSON may hold."),
    messages: limit(10_000, "Messages in one task."),
    parts: limit(1_000, "Parts in one message."),
    runningTasks: ConcurrencyLimit.describe("Tasks running at once."),
    openStreams: ConcurrencyLimit.describe("Streams open at once."),
    stalledStreamSeconds: limit(60, "How long a stream's reader may leave output unread."),
    webhooksPerTask: limit(10, "Webhooks on one task."),
    providerReplyBytes: limit(64 * MIB, "The size of one provider reply, framing included."),
    listPageBytes: limit(
      16 * MIB,
      "A page of tasks ends early at this size; it holds at least one.",
    ),
  }).prefault({}).describe("Past any of these, a request is refused with the limit's name."),
};
