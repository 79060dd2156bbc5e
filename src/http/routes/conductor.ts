import { z } from "zod";
import {
  type Delegated,
  delegateRoute,
  DelegationRequest,
} from "../../../schemas/routes/conductor.ts";
import { describeIdempotency, omniroute } from "../../a2a/mod.ts";
import {
  type Conductor,
  CONDUCTOR_SKILL,
  HubRefusal,
  readHubId,
  refuseBudget,
} from "../../conductor/mod.ts";
import { validate } from "../../core/mod.ts";
import type { Tasks } from "../../tasks/mod.ts";
import type { Api } from "../api.ts";
import { describeCall } from "../call.ts";
import { errorResponse, restErrorResponse } from "../errors.ts";

const AsSent = z.object({ metadata: z.looseObject({}) });

export function mountConductor(api: Api, conductor: Conductor, tasks: Tasks): void {
  api.custom(delegateRoute, {
    middleware: [api.requireEnabled, api.readBody],
    async handle(c): Promise<Response> {
      const body = validate(DelegationRequest, c.get("body"));
      refuseBudget(c.get("body"), "");
      const { caller, baseUrl, idempotencyKey } = describeCall(api, c);
      const skill = body.skill || CONDUCTOR_SKILL;
      const messages = omniroute.decodeMessages(body);
      // As it was sent, since the schema strips the keys that it does not know.
      const { metadata } = validate(AsSent, c.get("body"));
      const request = {
        caller,
        baseUrl,
        skill,
        messages,
        metadata,
        delivery: "detached",
        conversational: false,
        idempotency: idempotencyKey === undefined
          ? undefined
          : describeIdempotency(idempotencyKey, [skill, messages, metadata]),
      } as const;
      conductor.check(request);
      const started = await tasks.start(request);
      if ("message" in started) throw new Error("A bare message needs a conversational request");
      started.subscription.close();
      const task = started.subscription.snapshot;
      const reply: Delegated = {
        conductor_task_id: readHubId(task),
        task_id: task.id,
        state: "submitted",
      };
      return c.json(reply, 201);
    },
    refuse(error): Response {
      if (!(error instanceof HubRefusal)) return restErrorResponse(error);
      // The hub's 401 is about our token; passed on, it would blame the caller's.
      const status = error.hubStatus === 401 || error.hubStatus === 403 ? 502 : error.hubStatus;
      return errorResponse(error, status, { error: error.message });
    },
  });
}
