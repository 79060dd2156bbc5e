import { z } from "zod";

/** The data of a part whose metadata has `adk_type: "function_response"`. */
export const FunctionResponse = z.object({
  id: z.string({ error: "expected the id of the call that this answers" }).min(1)
    .describe("The id of the call."),
  name: z.string().nullish().describe("The tool that was called."),
  response: z.unknown().refine((value) => value !== undefined, "expected the tool's result")
    .describe("What the tool gave: any JSON value."),
});
